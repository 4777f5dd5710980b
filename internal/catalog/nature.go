package catalog

import "strings"

// Nature is what a package's functions may be assumed to do when they are not run.
type Nature uint8

// The natures.
const (
	// Unknown code may wait, call a server, and set what it is given.
	Unknown Nature = iota
	// Local code makes no remote call that is its caller's concern, but may set
	// what it is given and call it back: decoders, routers, command parsers.
	Local
	// Pure code only computes a result from its arguments, or writes a log.
	Pure
	// Random code gives a new, random result each time.
	Random
	// Settings code gives values from the program's configuration.
	Settings
)

// natures is keyed by import path. An entry covers the packages below it too.
var natures = byPath(map[Nature]string{
	Unknown: `github.com/prometheus/client_golang/prometheus/push`,
	Pure: `bytes cmp errors fmt log maps math net/netip net/url path reflect regexp runtime slices sort strconv strings
		sync text time unicode unique encoding/base32 encoding/base64 encoding/hex
		github.com/andybalholm/brotli github.com/klauspost github.com/Masterminds github.com/PuerkitoBio/goquery
		github.com/google/go-querystring github.com/dustin/go-humanize github.com/fatih/color github.com/go-kit/log github.com/go-kit/kit/log
		github.com/go-logr github.com/golang/glog github.com/hashicorp/go-hclog github.com/hashicorp/go-metrics
		github.com/armon/go-metrics github.com/charmbracelet github.com/DataDog/datadog-go
		github.com/prometheus/client_golang/prometheus github.com/rs/zerolog github.com/sirupsen/logrus
		github.com/stretchr/testify go.uber.org/zap golang.org/x/exp golang.org/x/text k8s.io/klog`,
	Random: `crypto/rand math/rand golang.org/x/exp/rand github.com/gofrs/uuid github.com/google/uuid
		github.com/hashicorp/go-uuid github.com/lithammer/shortuuid github.com/matoous/go-nanoid github.com/oklog/ulid
		github.com/pborman/uuid github.com/rs/xid github.com/satori/go.uuid github.com/segmentio/ksuid
		github.com/valyala/fastrand k8s.io/apimachinery/pkg/util/rand k8s.io/apimachinery/pkg/util/uuid`,
	Settings: `flag github.com/alecthomas/kingpin github.com/alecthomas/kong github.com/caarlos0/env github.com/joho/godotenv
		github.com/kelseyhightower/envconfig github.com/knadh/koanf github.com/peterbourgon/ff github.com/spf13/cast
		github.com/spf13/pflag github.com/spf13/viper github.com/urfave/cli gopkg.in/alecthomas/kingpin.v2 gopkg.in/ini.v1`,
	Local: `github.com/puzpuzpuz/xsync github.com/hashicorp/golang-lru github.com/patrickmn/go-cache
		fyne.io gioui.org github.com/gdamore github.com/rivo/tview github.com/wailsapp
		github.com/BurntSushi/toml github.com/fsnotify github.com/getsentry/sentry-go github.com/gin-gonic/gin
		github.com/go-chi github.com/go-playground github.com/go-viper/mapstructure github.com/goccy github.com/gofiber/fiber
		github.com/gogo/protobuf github.com/golang-jwt github.com/golang/protobuf github.com/gorilla/handlers
		github.com/gorilla/mux github.com/gorilla/sessions github.com/json-iterator github.com/julienschmidt/httprouter
		github.com/labstack/echo github.com/mitchellh/mapstructure github.com/opentracing github.com/pelletier/go-toml
		github.com/robfig/cron github.com/rs/cors github.com/spf13/afero github.com/spf13/cobra github.com/tidwall
		go.opencensus.io go.opentelemetry.io go.uber.org/dig go.uber.org/fx go.yaml.in golang.org/x/net/html golang.org/x/sys
		google.golang.org/protobuf gopkg.in/yaml.v2 gopkg.in/yaml.v3 k8s.io/api k8s.io/apimachinery/pkg/apis
		k8s.io/apimachinery/pkg/api k8s.io/apimachinery/pkg/fields k8s.io/apimachinery/pkg/labels
		k8s.io/client-go/applyconfigurations k8s.io/client-go/informers k8s.io/client-go/listers k8s.io/client-go/tools
		sigs.k8s.io/controller-runtime k8s.io/apimachinery/pkg/runtime sigs.k8s.io/yaml`,
})

func byPath(lists map[Nature]string) map[string]Nature {
	m := map[string]Nature{}
	for nature, list := range lists {
		for path := range strings.FieldsSeq(list) {
			m[path] = nature
		}
	}
	return m
}

// NatureOf returns the nature of a package.
func NatureOf(path string) Nature {
	for prefix := path; ; {
		if nature, ok := natures[prefix]; ok {
			return nature
		}
		slash := strings.LastIndexByte(prefix, '/')
		if slash < 0 {
			if prefix != "" && !strings.Contains(prefix, ".") {
				return Local // the standard library
			}
			return Unknown
		}
		prefix = prefix[:slash]
	}
}
