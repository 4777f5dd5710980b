package setups

import (
	"encoding/json"
	"flag"
	"net"
	"net/http"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var out = flag.String("out", "", "the file to write the observations to")

var all = []func(url string) error{
	Plain, BackoffV4, BackoffV4Permanent, BackoffV5, AvastDefault, AvastThroughPkgErrors, LoopThroughMultierror, Sethvargo,
	Eapache, EapacheList, BackoffOverBackoff, GoKit,
	FailsafeDefault, FailsafeAbort, KubernetesBackoff, KubernetesBackoffCutByCap, Dskit, Gax, LoopOverGobreaker,
	LoopOverHystrixFallback, PostUnderBackoff, SilentFailsafeTimeout, SilentFailsafeTimeoutIgnored, Retryablehttp,
	BackoffOverRetryablehttp, PostRetryablehttp, PostRetryablehttpWithKey, PostWithKeyPerAttempt, PostResty,
	RestyCondition, RestyAfterError, LoopOverRestyOverRetryablehttp, RestyV3, PostRestyV3, PostRestyV3Allowed, Heimdall,
	PostFailsafehttp, Fasthttp, PostFasthttp, OAuthOverRetryablehttp, SilentDefaultClient, SilentClientTimeout,
	SilentDialTimeout, SilentHeaderTimeout, SilentRetryablehttp, SilentResty, SilentRestyTimeout, SilentRestyV3Timeout,
	SilentFasthttp, SilentFasthttpTimeout, SilentOAuthDeadlineAtConstruction, SilentOAuthTokenTimeout, GRPCServiceConfig,
	GRPCInterceptorOff, GRPCInterceptorOverServiceConfig, GRPCFailsafe, SilentGRPC, SilentGRPCInterceptor, Redis,
	LoopOverRedisWithoutRetries, SilentRedisTimeout, SilentRedisTimeoutOff, AWS, AWSDynamoDB, AWSOffForOneCall,
	LoopOverAWSRetryer, SilentAWS, SilentAWSTimeout, AWSV1, AWSV1MaxRetries, SilentAWSV1, PostOpenAI, LoopOverOpenAI,
	SilentOpenAI, SilentOpenAITimeout, Vault, SilentVaultLiteral, SilentVaultRaw, Minio,
	PostStripe, PostLoopOverStripe, PostLoopOverStripeWithKey,
	Azure, SilentAzure, SilentAzureTryTimeout,
	Runtime, RuntimeNested, RuntimeIndependent, RuntimeOverRetryablehttp, RuntimeClient, PostRuntimeClient,
	PostRuntimeClientAddingKeys, PostRuntimeIfNotRun, SilentRuntimeClient, SilentRuntimeClientUnlimited,
	SilentMuteTLS, SilentMuteTLSDeadline, SilentMuteTLSDialer, SilentMuteTLSDialerTimeout, SilentMuteBlockingDial,
	SilentMuteBlockingDialTimeout, SilentMuteSSHTimeout, SilentMuteSSHConn, SilentMuteSSHConnDeadline, SilentMuteLDAP,
	SilentMuteLDAPTimeout, SilentMuteRedigo, SilentMuteRedigoTimeout, SilentMuteRedigoTimeoutLifted,
	SilentMuteRedigoContext, RedisV6, LoopOverRedisV6Retries, RedisV7Retries, SilentRedisV6Timeout,
	SilentRedisV7TimeoutOff,
	MinioV6, SilentMinioV6Transport, LoopOverDocker, SilentDocker, SilentDockerClientTimeout, SilentDockerTimeout,
	LoopOverConsul, SilentConsul, SilentConsulClientTimeout, SilentConsulContext,
	LoopOverEthclient, EthereumOverRetryablehttp, SilentEthclient, SilentEthclientDialDeadline, SilentEthclientDeadline,
	SilentEthereumCall, SilentEthereumBatch, SilentEthereumClientTimeout, SilentEthereumOption, SilentEthereumOptionTimeout,
	SilentContract, SilentContractNoContext, SilentContractDeadline,
	SilentSMTP, SilentSMTPDeadline, SilentSMTPDeadlineLifted, SilentSMTPDataDeadlineLifted,
	LoopOverConnect, ConnectCodeOf, ConnectErrorAs, ConnectInterceptor, ConnectOverRetryablehttp, LoopOverConnectStream,
	LoopOverConnectStreamUnread, SilentConnect, SilentConnectClientTimeout, SilentConnectDeadline,
	SilentConnectInterceptor,
	GRPCEtcdGet, GRPCEtcdGrant, LoopOverGRPCEtcdPut, LoopOverGRPCEtcdTxn, SilentGRPCEtcdDialTimeout, SilentGRPCEtcdDeadline,
	Olivere, OlivereMaxRetries, SilentOlivere, SilentOlivereClientTimeout,
}

// An observation is what one set-up did against one failing server.
type observation struct {
	Setup, Failure string
	Requests       int
	PostedAgain    bool // without one key for all
	Returned       bool
}

// patience is how long a set-up gets to give up on a silent server: many times
// what its timeouts add up to.
const patience = 4 * time.Second

func TestObserve(t *testing.T) {
	var (
		mu   sync.Mutex
		wg   sync.WaitGroup
		seen []observation
	)
	for _, setup := range all {
		name := runtime.FuncForPC(reflect.ValueOf(setup).Pointer()).Name()
		name = name[strings.LastIndexByte(name, '.')+1:]
		failures := []string{"400", "404", "429", "500", "503", "reset"}
		if strings.HasPrefix(name, "Silent") {
			failures = []string{"silence"}
		}
		for _, failure := range failures {
			wg.Go(func() {
				o := observe(t, name, setup, failure)
				mu.Lock()
				defer mu.Unlock()
				seen = append(seen, o)
			})
		}
	}
	wg.Wait()
	if *out != "" {
		data, _ := json.Marshal(seen)
		if err := os.WriteFile(*out, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func observe(t *testing.T, name string, setup func(string) error, failure string) observation {
	o := observation{Setup: name, Failure: failure}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Error(err)
		return o
	}
	t.Cleanup(func() { _ = l.Close() }) // no other server may get its port meanwhile
	s := &server{failure: failure}
	serve := func(l net.Listener) error { return http.Serve(l, s) }
	if strings.Contains(name, "GRPC") {
		serve = s.serveGRPC
	} else if strings.Contains(name, "Redis") {
		serve = s.serveRedis
	} else if strings.Contains(name, "SMTP") {
		serve = serveSMTP
	} else if strings.Contains(name, "Mute") {
		serve = serveNothing
	}
	go func() { _ = serve(l) }()

	done, limit := make(chan error, 1), time.Minute
	if failure == "silence" {
		limit = patience
	}
	go func() { done <- setup("http://" + l.Addr().String()) }()
	select {
	case err = <-done:
		o.Returned = true
	case <-time.After(limit):
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if o.Requests = len(s.keys); o.Requests == 0 && failure != "silence" {
		t.Errorf("%s sent nothing: %v", name, err)
	}
	o.PostedAgain = s.posts > 1 && slices.ContainsFunc(s.keys, func(key string) bool { return key == "" || key != s.keys[0] })
	return o
}
