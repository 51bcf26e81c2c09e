# docs/deployment.md has examples.

image:
  # Build it from the Dockerfile, and push it to a registry of yours.
  repository: kubetables
  # The chart's appVersion by default.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret of yours with the admin token.
token:
  secretName: kubetables-token
  key: token

# Without Postgres, one pod syncs and serves a file on this volume. It outlasts `helm uninstall`.
sqlite:
  size: 10Gi
  # The cluster's default class by default. SQLite needs a block device, not a network file system.
  storageClassName: ""
  existingClaim: ""

# Naming a Secret with a postgres:// URL gives one deployment that syncs and another that serves.
postgres:
  secretName: ""
  key: url
  # The key of a second URL, whose login can only read. SQL over HTTP needs it.
  sqlKey: ""
  syncReplicas: 2
  serveReplicas: 2

# The configuration file, written as YAML.
config: {}

# A Secret with a kubeconfig. Each of its contexts is synced, unless `config.clusters` chooses.
kubeconfig:
  secretName: ""
  key: config

# A Secret of type kubernetes.io/tls. A renewal needs no restart.
tls:
  secretName: ""

# `kubernetes` also admits callers by their own Kubernetes tokens. It needs no further rights.
auth: token

rbac:
  create: true
  # Whoever can list Secrets can read their values, although kubetables never stores those.
  readSecrets: false
  # Further kinds to list and watch, such as {apiGroups: [cert-manager.io], resources: [certificates]}.
  extraKinds: []
  # Binds the role of deploy/namespace-setup-rbac.yaml, which you must apply.
  namespaceSetup: false
  # Lets the server write applications in these namespaces, with the rights of this ClusterRole.
  applicationWrites:
    namespaces: []
    clusterRole: edit

serviceAccount:
  annotations: {}

service:
  type: ClusterIP
  port: 7070
  annotations: {}

logFormat: json

resources:
  requests: {cpu: 100m, memory: 256Mi}
  limits: {memory: 1Gi}

extraEnv: []
extraVolumes: []
extraVolumeMounts: []
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
