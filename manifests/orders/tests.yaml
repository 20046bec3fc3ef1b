cases:
  - name: the sample
    vertices: {User: 3, Order: 3, LineItem: 5, Transaction: 3}
    edges: {PLACED: 3, HAS_ITEM: 5, HAS_TRANSACTION: 3}

  - name: equal lines stay apart, each under its own order
    given:
      users:
        - user_id: u1
          orders:
            - {order_id: o1, shipping: {zip: "04000"}, line_items: [{sku: tea}, {sku: tea}]}
            - {order_id: o2, line_items: [{sku: cup}]}
    vertices:
      Order: [{order_id: o1, shipping_zip: "04000"}, {order_id: o2}]
      LineItem: 3
    edges:
      HAS_ITEM: [{from: o1, to: {sku: tea}}, {from: o1, to: {sku: tea}}, {from: o2, to: {sku: cup}}]

  - name: whatever is under properties becomes a property
    given:
      users:
        - {user_id: u1, transactions: [{id: t1, amount: 5, properties: {till: 4, card: {brand: visa}}}]}
    vertices:
      Transaction: [{id: t1, amount: 5.0, till: 4, card_brand: visa}]
