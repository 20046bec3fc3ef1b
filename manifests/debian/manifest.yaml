# Debian packages, who maintains them, what they depend on, and their bug reports.
schema:
  metadata: {name: debian}
  graph:
    vertex_config:
      vertices:
        - {name: package, identity: [name], properties: [version]}
        - {name: maintainer, identity: [email], properties: [name]}
        - name: bug
          identity: [id]
          properties: [{name: id, type: INT}, subject, severity, {name: date, type: DATETIME}]
    edge_config:
      edges:
        # The data names these: depends, recommends, breaks and so on. One of each name per pair.
        - {source: package, target: package, identities: [relation]}
        # With no name, an edge is stored as maintainer_package or package_bug.
        - {source: maintainer, target: package}
        - {source: package, target: bug}

ingestion_model:
  resources:
    - name: packages
      pipeline:
        - vertex: package
        - key: maintainer
          pipeline:
            - vertex: maintainer
            - connect: {from: maintainer, to: package}
        - key: dependencies
          pipeline:
            - any_key: true # "depends": [...], "recommends": [...]
              pipeline:
                - connect:
                    from: package
                    relation_from_key: true
                    to: package
                    to_key: name
                    if_missing: create # a virtual package has no record of its own

    - name: bugs
      infer_edges: false
      pipeline:
        - vertex: bug
          from: {id: bug_num}
        - connect: {from: package, from_key: package, to: bug, if_missing: create}

bindings:
  connectors:
    - {resource_name: packages, path: "**/package.meta.json"}
    - {resource_name: bugs, path: "**/bugs.json"}
