package registry

import "github.com/hashicorp/consul/api"

func Register() error {
	client, _ := api.NewClient(api.DefaultConfig()) // want notimeout
	return client.Agent().ServiceRegister(&api.AgentServiceRegistration{Name: "stock"})
}
