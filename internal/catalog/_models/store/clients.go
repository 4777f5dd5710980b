//reslint:package github.com/gocql/gocql github.com/apache/cassandra-gocql-driver/v2 github.com/rabbitmq/amqp091-go github.com/streadway/amqp github.com/ClickHouse/clickhouse-go/v2/lib/driver github.com/eclipse/paho.mqtt.golang github.com/nsqio/go-nsq github.com/go-zookeeper/zk github.com/samuel/go-zookeeper/zk

// Package clients talks over connections that goroutines of its own look after.
// Each call is one attempt, and is not judged for a timeout.
package clients

import (
	"strings"

	"reslint/model"
	"reslint/model/sdk"
)

// token keeps the error of an MQTT call until it is asked for.
type token struct{ err error }

func (t *token) Wait() bool        { return true }
func (t *token) WaitTimeout() bool { return true }
func (t *token) Error() error      { return t.err }

const (
	connects = " Dial DialConfig DialTLS CreateSession NewSession Connect ConnectToNSQD ConnectToNSQDs "
	requests = " Exec ExecContext ExecuteBatch Scan ScanCAS MapScan MapScanCAS Query Select Ping Send Publish PublishWithContext MultiPublish DeferredPublish" +
		" Subscribe Channel QueueDeclare QueueBind ExchangeDeclare Get GetW Set Create Delete Children ChildrenW Exists ExistsW "
)

func ANY(op model.Op) (any, error) {
	mqtt := strings.Contains(model.Package(), "mqtt")
	lazy := strings.HasSuffix(model.Package(), "/zk") && op.Name == "Connect"
	if !op.Fails && (!mqtt || op.Type != "Client") || lazy || sdk.Is(op.Type, " Iter Scanner Rows Row Config ") || !sdk.Is(op.Name, connects+requests) {
		return sdk.Other(op)
	}
	model.Escape(op.Args)
	protocol := "sdk"
	if sdk.Is(op.Name, connects) {
		protocol = "dial"
	}
	err := sdk.Unseen(protocol, op)
	if mqtt {
		return &token{err}, nil
	}
	return nil, err
}
