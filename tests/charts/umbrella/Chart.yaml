apiVersion: v2
name: umbrella
version: 1.0.0
kubeVersion: ">=1.25.0-0"
dependencies:
  - name: shared
    version: 1.x
  - name: cache
    version: ^2.0.0
    condition: cache.enabled,global.cache
    import-values:
      - sizes
      - child: service
        parent: imported.cache
  - name: cache
    version: ^2.0.0
    alias: sessions
    condition: sessions.enabled
  - name: queue
    version: 0.1.0
    tags: [backend, async]
