apiVersion: networking.istio.io/v1
kind: VirtualService
metadata:
  name: db
  namespace: shop
spec:
  hosts: [db]
  http:
    - route:
        - destination:
            host: db
      retries:
        attempts: 3
        retryOn: 5xx
