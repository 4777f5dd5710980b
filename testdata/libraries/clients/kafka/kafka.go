package kafka

import (
	"errors"
	"time"

	"github.com/IBM/sarama"
)

func Connect(brokers []string) (client sarama.Client, err error) {
	for range 5 {
		if client, err = sarama.NewClient(brokers, nil); !errors.Is(err, sarama.ErrOutOfBrokers) {
			break
		}
		time.Sleep(time.Second) // want nojitter
	}
	return client, err
}

// The client keeps few requests in flight, so the broker is not flooded.
func Offsets(brokers []string, topic string) {
	client, _ := sarama.NewClient(brokers, sarama.NewConfig())
	partitions, _ := client.Partitions(topic)
	for _, p := range partitions {
		go func() { _, _ = client.GetOffset(topic, p, sarama.OffsetNewest) }() // want unboundedfanout?
	}
}

func Leaders(client sarama.Client, topic string, partitions []int32) {
	for _, p := range partitions {
		go func() { _, _ = client.Leader(topic, p) }()
	}
}

func Delete(admin sarama.ClusterAdmin, topic string) {
	for range 5 {
		if admin.DeleteTopic(topic) == nil {
			return
		}
		time.Sleep(time.Second) // want nojitter
	}
}
