services:
  orders: ./orders
  stock: ./stock
