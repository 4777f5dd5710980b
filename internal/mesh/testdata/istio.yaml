apiVersion: networking.istio.io/v1
kind: VirtualService
metadata: {name: billing, namespace: shop}
spec:
  hosts: [billing]
  http:
    - match:
        - name: payments
          uri: {prefix: /pay}
      route: &billing [{destination: {host: billing}}]
      timeout: 10s
      retries:
        attempts: 3
        perTryTimeout: 2s
        retryOn: 5xx
    - match: [{uri: {exact: /REFUND}, ignoreUriCase: true, method: {exact: POST}}]
      route: *billing
      retries: {perTryTimeout: 1s}
    - match: [{port: 9090}]
      route: *billing
      retries: {attempts: 5, retryOn: "503, 429"}
    - match: [{uri: {regex: "/v[0-9]+/old"}}]
      redirect: {uri: /new}
    - route: [{destination: {host: billing}}]
---
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
spec:
  summary: "{{ $labels.instance }} is down"
---
apiVersion: v1
kind: List
items:
  - apiVersion: networking.istio.io/v1beta1
    kind: VirtualService
    spec:
      hosts: [search.shop.svc.cluster.local]
      http:
        - match: [{headers: {x-canary: {exact: "1"}}}]
          route: [{destination: {host: search, subset: next}}]
        - route: [{destination: {host: search}}]
          retries: {attempts: 7, retryOn: 5xx}
  - apiVersion: networking.istio.io/v1alpha3
    kind: VirtualService
    spec:
      hosts: ["*"]
      gateways: [ingress]
      http:
        - route: [{destination: {host: web}}]
          retries: {attempts: 9}
  - apiVersion: networking.istio.io/v1
    kind: VirtualService
    spec:
      hosts: ["*.partner.example"]
      http:
        - match: [{uri: {prefix: /a}}]
          delegate: {name: partner}
          timeout: 3s
  - apiVersion: networking.istio.io/v1
    kind: VirtualService
    metadata: {name: partner}
    spec:
      http:
        - route: [{destination: {host: partner}}]
          retries: {attempts: 1}
  - apiVersion: v1
    kind: Service
    metadata: {name: cache, namespace: shop}
    spec:
      ports: [{name: http, port: 80}, {name: tcp-raw, port: 81}]
