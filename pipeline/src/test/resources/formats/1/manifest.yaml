manifest_format: 1
schema:
  metadata: {name: shop}
  graph:
    vertex_config:
      vertices:
        - {name: customer, identity: [id], properties: [{name: id, type: INT}, name]}
        - name: order
          identity: [number]
          properties: [{name: total, type: INT}, {name: day, type: DATE}, weight, gift, tags]
    edge_config:
      edges:
        - {source: customer, relation: placed, target: order, properties: [total, day, weight, gift, tags]}
ingestion_model:
  resources:
    - name: customers
      pipeline:
        - vertex: customer
    - name: orders
      pipeline:
        - vertex: order
        - connect: {from: customer, from_key: buyer, relation: placed, to: order}
bindings:
  connectors:
    - {resource_name: customers, path: customers.csv}
    - {resource_name: orders, path: orders.jsonl}
