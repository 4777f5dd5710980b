fix-timeout: 3s
