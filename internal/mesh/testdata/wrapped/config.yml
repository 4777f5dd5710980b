apiVersion: v1
kind: ConfigMap
metadata: {name: istio}
data:
  mesh: |-
    defaultHttpRetryPolicy:
      attempts: 4
  envoy.yaml: |
    virtual_hosts:
      - domains: [configmap]
        routes:
          - match: {prefix: /}
            route: {cluster: c, timeout: 7s}
