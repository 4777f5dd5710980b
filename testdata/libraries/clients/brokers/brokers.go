package brokers

import (
	"time"

	"github.com/eclipse/paho.mqtt.golang"
	"github.com/rabbitmq/amqp091-go"
)

func Connect(client mqtt.Client) {
	for range 5 {
		if token := client.Connect(); token.Wait() && token.Error() == nil {
			return
		}
		time.Sleep(time.Second) // want nojitter
	}
}

func Consume(stop chan struct{}, handle func(amqp091.Delivery)) {
	for {
		if err := session(handle); err != nil {
			println(err.Error())
		}
		select {
		case <-stop:
			return
		case <-time.After(5 * time.Second): // want nojitter
		}
	}
}

func session(handle func(amqp091.Delivery)) error {
	conn, err := amqp091.Dial("amqp://queue.internal")
	if err != nil {
		return err
	}
	defer conn.Close()
	channel, err := conn.Channel()
	if err != nil {
		return err
	}
	deliveries, err := channel.Consume("orders", "", true, false, false, false, nil)
	if err != nil {
		return err
	}
	for d := range deliveries {
		handle(d)
	}
	return nil
}
