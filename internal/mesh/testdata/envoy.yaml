static_resources:
  listeners:
    - address: {socket_address: {address: 127.0.0.1, port_value: 10000}}
      filter_chains:
        - filters:
            - name: envoy.filters.network.http_connection_manager
              typed_config:
                "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
                route_config:
                  virtual_hosts:
                    - name: stock
                      domains: ["stock:8080"]
                      retry_policy:
                        retry_on: 5xx
                      routes:
                        - match: {prefix: /, grpc: {}}
                          route:
                            cluster: stock
                            timeout: {seconds: 1, nanos: 500000000}
                            retry_policy: {retry_on: internal}
                        - match: {path_separated_prefix: /reserve}
                          route:
                            cluster: stock
                            timeout: 0s
                            retry_policy:
                              retry_on: retriable-status-codes
                              retriable_status_codes: [503]
                              num_retries: 3
                              retriable_request_headers:
                                - {name: ":method", string_match: {exact: POST}, invert_match: true}
                        - match: {prefix: /}
                          route: {cluster: stock}
                    - name: inbound
                      domains: ["*"]
                      routes:
                        - match: {prefix: /}
                          route: {cluster: app, timeout: 1s}
