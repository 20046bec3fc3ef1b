# The `sources` and `packages` tables of the Ultimate Debian Database, in the model of
# Norbert Preining's debian-graph.
params:
  source: {one_of: [csv, postgres], default: csv, description: Where the two tables are.}

schema:
  metadata: {name: udd}
  graph:
    vertex_config:
      vertices:
        - {name: sp, identity: [name], description: A source package.}
        - {name: vsp, identity: [name, version], description: One version of a source package.}
        - {name: bp, identity: [name], description: "A binary package, real or virtual."}
        - name: vbp
          description: One version of a binary package.
          identity: [name, version]
          # Its source finds it by its version without a rebuild's +bN.
          secondary_identities: [[name, source_version]]
          properties: [{name: source_version, stored: false}]
        - name: mnt
          description: A maintainer.
          identity: [email]
          properties: [{name: name, merge: min}] # of several names, the same one in any row order
        - {name: suite, identity: [name], description: A release.}
        - {name: altdeps, identity: [name], description: "A choice of packages: a | b."}
    edge_config:
      edges:
        - {source: vsp, relation: is_instance_of, target: sp, identities: [source, target]}
        - {source: vbp, relation: is_instance_of, target: bp, identities: [source, target]}
        - {source: mnt, relation: maintains, target: vsp, identities: [source, target]}
        - {source: mnt, relation: maintains, target: vbp, identities: [source, target]}
        - {source: suite, relation: contains, target: vbp, identities: [source, target]}
        - {source: vsp, relation: builds, target: vbp, identities: [source, target]}

        # Each version leads to the next one of the same package.
        - {source: vsp, relation: next, target: vsp, chain: {within: [name], order_by: version, as: debian_version}}
        - {source: vbp, relation: next, target: vbp, chain: {within: [name], order_by: version, as: debian_version}}

        # A dependency is named after its column, and carries its version constraint.
        - &dependency
          source: vbp
          target: bp
          properties: [{name: reltype, default: none}, {name: relversion, default: "1"}]
          identities: [source, target, reltype, relversion]
        - {<<: *dependency, source: vbp, target: altdeps}
        - {<<: *dependency, source: vsp, target: bp}
        - {<<: *dependency, source: vsp, target: altdeps}
        - {<<: *dependency, source: altdeps, relation: is_satisfied_by, target: bp}

ingestion_model:
  resources:
    - name: packages
      null_values: [""]
      pipeline:
        - let:
            source_version: regex.replace(version, r"\+b[1-9][0-9]*$", "")
        - {vertex: vbp, from: {name: package}}
        - {vertex: bp, from: {name: package}}
        - {vertex: mnt, from: {email: maintainer_email, name: maintainer_name}}
        - {vertex: suite, from: {name: release}}
        - connect: {from: vbp, relation: is_instance_of, to: bp}
        - connect: {from: mnt, relation: maintains, to: vbp}
        - connect: {from: suite, relation: contains, to: vbp}

        - keys: [depends, recommends, suggests, conflicts, breaks, provides, replaces, pre_depends, enhances]
          split: ","
          as: clause
          pipeline: &clause
            # One package: libc6 (>= 2.36)
            - when: '!clause.contains("|")'
              extract: &terms '(?:^|\|)\s*(?P<name>[^\s(\[<|]+)\s*(?:\(\s*(?P<reltype>[<=>]+)\s*(?P<relversion>[^\s)]+))?'
              pipeline:
                - vertex: bp
                - connect: {from: [vbp, vsp], relation_from_key: true, to: bp}
            # A choice: exim4 | postfix (>= 3)
            - when: clause.contains("|")
              pipeline:
                - {vertex: altdeps, from: {name: clause}}
                - connect: {from: [vbp, vsp], relation_from_key: true, to: altdeps}
                - extract: *terms
                  pipeline:
                    - vertex: bp
                    - connect: {from: altdeps, relation: is_satisfied_by, to: bp}

    - name: sources
      null_values: [""]
      pipeline:
        - {vertex: vsp, from: {name: source}}
        - {vertex: sp, from: {name: source}}
        - {vertex: mnt, from: {email: maintainer_email, name: maintainer_name}}
        - connect: {from: vsp, relation: is_instance_of, to: sp}
        - connect: {from: mnt, relation: maintains, to: vsp}

        - key: bin
          split: ","
          as: binary
          pipeline:
            - let: {version: parent.version}
            - connect: {from: vsp, relation: builds, to: vbp, to_key: {name: binary, source_version: version}}

        - keys: [build_depends, build_depends_indep, build_conflicts, build_conflicts_indep]
          split: ","
          as: clause
          pipeline: *clause

bindings:
  conn_proxy: udd # the database is found in UDD_URL, UDD_USER and UDD_PASSWORD
  connectors:
    - {when: params.source == "csv", resource_name: packages, path: packages.csv}
    - {when: params.source == "csv", resource_name: sources, path: sources.csv}
    - {when: params.source == "postgres", resource_name: packages, table: packages}
    - {when: params.source == "postgres", resource_name: sources, table: sources}
