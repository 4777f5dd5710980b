strict: true
