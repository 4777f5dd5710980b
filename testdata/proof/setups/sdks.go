package setups

import (
	"context"
	"errors"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	aws1 "github.com/aws/aws-sdk-go/aws"
	credentials1 "github.com/aws/aws-sdk-go/aws/credentials"
	"github.com/aws/aws-sdk-go/aws/session"
	sqs1 "github.com/aws/aws-sdk-go/service/sqs"
	vault "github.com/hashicorp/vault/api"
	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/openai/openai-go"
	"github.com/openai/openai-go/option"
	"github.com/stripe/stripe-go/v82"
)

func awsConfig(url string) aws.Config {
	return aws.Config{Region: "zone-1", BaseEndpoint: aws.String(url), Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
		return aws.Credentials{AccessKeyID: "dummy", SecretAccessKey: "dummy"}, nil
	})}
}

func listQueues(c *sqs.Client, opts ...func(*sqs.Options)) error {
	_, err := c.ListQueues(context.Background(), &sqs.ListQueuesInput{}, opts...)
	return err
}

func AWS(url string) error { return listQueues(sqs.NewFromConfig(awsConfig(url))) }

func AWSDynamoDB(url string) error {
	_, err := dynamodb.NewFromConfig(awsConfig(url)).ListTables(context.Background(), &dynamodb.ListTablesInput{})
	return err
}

func AWSOffForOneCall(url string) error {
	return listQueues(sqs.NewFromConfig(awsConfig(url)), func(o *sqs.Options) { o.RetryMaxAttempts = 1 })
}

func LoopOverAWSRetryer(url string) (err error) {
	cfg := awsConfig(url)
	cfg.Retryer = func() aws.Retryer {
		return retry.NewStandard(func(o *retry.StandardOptions) { o.MaxAttempts, o.MaxBackoff = 5, tiny })
	}
	c := sqs.NewFromConfig(cfg)
	for range 2 {
		var reply *awshttp.ResponseError
		if err = listQueues(c); !errors.As(err, &reply) || reply.HTTPStatusCode() < 500 {
			break
		}
		time.Sleep(tiny)
	}
	return err
}

func SilentAWS(url string) error { return listQueues(sqs.NewFromConfig(awsConfig(url))) }

func SilentAWSTimeout(url string) error {
	cfg := awsConfig(url)
	cfg.HTTPClient, cfg.RetryMaxAttempts = awshttp.NewBuildableClient().WithTimeout(brief), 1
	return listQueues(sqs.NewFromConfig(cfg))
}

func awsV1(url string, more ...*aws1.Config) error {
	s := session.Must(session.NewSession(&aws1.Config{
		Region: aws1.String("zone-1"), Endpoint: aws1.String(url), SleepDelay: func(time.Duration) {},
		Credentials: credentials1.NewStaticCredentials("dummy", "dummy", ""),
	}))
	_, err := sqs1.New(s, more...).ListQueues(&sqs1.ListQueuesInput{})
	return err
}

func AWSV1(url string) error { return awsV1(url) }

func AWSV1MaxRetries(url string) error { return awsV1(url, aws1.NewConfig().WithMaxRetries(1)) }

func SilentAWSV1(url string) error { return awsV1(url) }

func ask(url string, opts ...option.RequestOption) error {
	c := openai.NewClient(option.WithBaseURL(url), option.WithAPIKey("dummy"))
	_, err := c.Chat.Completions.New(context.Background(), openai.ChatCompletionNewParams{
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage("hello")},
	}, opts...)
	return err
}

func PostOpenAI(url string) error { return ask(url) }

func LoopOverOpenAI(url string) error {
	return twice(func() error { return ask(url, option.WithMaxRetries(1)) })
}

func SilentOpenAI(url string) error { return ask(url) }

func SilentOpenAITimeout(url string) error {
	return ask(url, option.WithRequestTimeout(brief), option.WithMaxRetries(0))
}

func readSecret(url string, cfg *vault.Config) error {
	cfg.Address, cfg.AgentAddress, cfg.MinRetryWait, cfg.MaxRetryWait = url, "", tiny, 2*tiny
	c, err := vault.NewClient(cfg)
	if err != nil {
		return err
	}
	c.SetToken("dummy")
	_, err = c.Logical().Read("secret/a")
	return err
}

func Vault(url string) error { return readSecret(url, vault.DefaultConfig()) }

func SilentVaultLiteral(url string) error { return readSecret(url, &vault.Config{}) }

func SilentVaultRaw(url string) error {
	c, err := vault.NewClient(&vault.Config{Address: url, Timeout: brief})
	if err != nil {
		return err
	}
	c.SetToken("dummy")
	_, err = c.Logical().ReadRawWithContext(context.Background(), "secret/a")
	return err
}

func Minio(url string) error {
	c, err := minio.New(address(url), &minio.Options{Region: "zone-1", Creds: credentials.NewStaticV4("dummy", "dummy", ""), MaxRetries: 3})
	if err != nil {
		return err
	}
	_, err = c.ListBuckets(context.Background())
	return err
}

func deleteBlob(url string, retries policy.RetryOptions) error {
	c, err := azblob.NewClientWithNoCredential(url, &azblob.ClientOptions{ClientOptions: azcore.ClientOptions{Retry: retries}})
	if err != nil {
		return err
	}
	_, err = c.DeleteBlob(context.Background(), "box", "a", nil)
	return err
}

func Azure(url string) error { return deleteBlob(url, policy.RetryOptions{RetryDelay: tiny}) }

func SilentAzure(url string) error { return deleteBlob(url, policy.RetryOptions{}) }

func SilentAzureTryTimeout(url string) error {
	return deleteBlob(url, policy.RetryOptions{MaxRetries: -1, TryTimeout: brief})
}

func charge(url string, params *stripe.ChargeCreateParams) error {
	quiet := &stripe.LeveledLogger{Level: stripe.LevelNull}
	backends := stripe.NewBackendsWithConfig(&stripe.BackendConfig{URL: stripe.String(url), LeveledLogger: quiet})
	_, err := stripe.NewClient("dummy", stripe.WithBackends(backends)).V1Charges.Create(context.Background(), params)
	return err
}

func PostStripe(url string) error { return charge(url, &stripe.ChargeCreateParams{}) }

func PostLoopOverStripe(url string) error {
	return twice(func() error { return charge(url, &stripe.ChargeCreateParams{}) })
}

func PostLoopOverStripeWithKey(url string) error {
	params := &stripe.ChargeCreateParams{}
	params.SetIdempotencyKey("order-1")
	return twice(func() error { return charge(url, params) })
}
