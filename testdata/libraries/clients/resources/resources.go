package resources

import (
	"context"

	"golang.org/x/oauth2/google"
	"google.golang.org/api/dns/v1"
)

func Zones(project string) {
	client, _ := google.DefaultClient(context.Background())
	service, _ := dns.New(client) // want notimeout
	_, _ = dns.NewManagedZonesService(service).List(project).Do()
}
