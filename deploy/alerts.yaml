# Prometheus rules; see docs/monitoring.md. Every process on a store reports its streams and quotas, hence the `max`.
groups:
  - name: kubetables
    rules:
      - alert: KubetablesStale
        expr: max by (cluster) (kubetables_stream_staleness_seconds) > 300
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Tables of {{ $labels.cluster }} are out of date; `kubetables status` says which, and why.

      - alert: KubetablesStreamsFailing
        expr: max by (cluster) (kubetables_streams{state="failed"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Streams of {{ $labels.cluster }} keep failing; `kubetables status` gives the errors.

      - alert: KubetablesLagging
        expr: max by (cluster) (kubetables_sync_lag_seconds) > 10
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The store takes the changes of {{ $labels.cluster }} more slowly than they come.

      - alert: KubetablesStoreDown
        expr: kubetables_store_up == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: kubetables at {{ $labels.instance }} cannot read its store.

      - alert: KubetablesAbsent
        expr: absent(kubetables_store_up)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No kubetables is being scraped, so its other alerts cannot fire.

      # A limit of 0 is a ban, not a quota that is full.
      - alert: KubetablesQuotaNearlyFull
        expr: >-
          max by (cluster, namespace, quota, resource) (kubetables_quota_used / (kubetables_quota_hard > 0)) >= 0.9
        for: 15m
        labels: {severity: info}
        annotations:
          summary: >-
            {{ $labels.namespace }} in {{ $labels.cluster }} uses {{ $value | humanizePercentage }}
            of its {{ $labels.resource }}.

      - alert: KubetablesQuotaExceeded
        expr: max by (cluster, namespace, quota, resource) (kubetables_quota_used - kubetables_quota_hard) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }} in {{ $labels.cluster }} is over its limit of {{ $labels.resource }}."
