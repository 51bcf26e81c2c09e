-- Drafted from src/store/schema by `UPDATE_GENERATED=1 cargo test --test generated`.

CREATE TABLE kt_store (
  generation INTEGER NOT NULL,
  last_cluster_id INTEGER,
  PRIMARY KEY (generation)
);

CREATE TABLE kt_tokens (
  name TEXT NOT NULL,
  digest TEXT,
  created_at INTEGER,
  expires_at INTEGER,
  clusters TEXT,
  namespaces TEXT,
  PRIMARY KEY (name)
);

CREATE TABLE kt_actions (
  acted_at INTEGER,
  dry_run INTEGER,
  cluster TEXT,
  actor TEXT,
  capability TEXT,
  verb TEXT,
  object TEXT,
  outcome TEXT,
  message TEXT
);
CREATE INDEX kt_actions_acted_at ON kt_actions (acted_at);

CREATE TABLE kt_clusters (
  id INTEGER NOT NULL,
  name TEXT,
  labels TEXT,
  identity TEXT,
  source TEXT,
  head INTEGER,
  observed_at INTEGER,
  horizon_at INTEGER,
  horizon_seq INTEGER,
  measured_seq INTEGER,
  history_bytes INTEGER,
  sealed_at INTEGER,
  epoch INTEGER,
  worker TEXT,
  heartbeat_at INTEGER,
  revision INTEGER,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX kt_clusters_name ON kt_clusters (name);

CREATE TABLE kt_workers (
  id INTEGER NOT NULL,
  host TEXT,
  pid INTEGER,
  seen_at INTEGER,
  offers TEXT,
  PRIMARY KEY (id)
);

CREATE TABLE kt_leases (
  cluster TEXT NOT NULL,
  worker INTEGER,
  PRIMARY KEY (cluster)
);

CREATE TABLE kt_streams (
  resource TEXT NOT NULL,
  cluster_id INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  state TEXT,
  error TEXT,
  position TEXT,
  rules TEXT,
  first_synced_at INTEGER,
  synced_at INTEGER,
  gap_reason TEXT,
  audited_at INTEGER,
  drift INTEGER,
  PRIMARY KEY (resource, cluster_id, namespace)
) WITHOUT ROWID;

CREATE TABLE kt_resources (
  resource TEXT NOT NULL,
  cluster_id INTEGER NOT NULL,
  definition TEXT,
  PRIMARY KEY (resource, cluster_id)
) WITHOUT ROWID;

CREATE TABLE kt_views (
  name TEXT NOT NULL,
  resource TEXT,
  digest INTEGER,
  PRIMARY KEY (name)
);

CREATE TABLE kt_seen (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  stream TEXT,
  PRIMARY KEY (id)
);

CREATE TABLE kt_log (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  observed_at INTEGER,
  object_id INTEGER,
  depth INTEGER,
  body_bytes INTEGER,
  op TEXT,
  resource TEXT,
  namespace TEXT,
  name TEXT,
  uid TEXT,
  resource_version TEXT,
  manager TEXT,
  diff TEXT,
  body BLOB,
  PRIMARY KEY (id)
);
CREATE INDEX kt_log_object_id_id ON kt_log (object_id, id) WHERE op <> 'added';
CREATE INDEX kt_log_resource_name ON kt_log (resource, name) WHERE op = 'deleted';

CREATE TABLE kt_sealed_usage (
  cluster_id INTEGER NOT NULL,
  from_at INTEGER NOT NULL,
  to_at INTEGER,
  namespace TEXT NOT NULL,
  labels TEXT,
  annotations TEXT,
  observed_millis INTEGER,
  pod_total REAL,
  cpu_total REAL,
  memory_total REAL,
  gpu_total REAL,
  PRIMARY KEY (cluster_id, from_at, namespace)
) WITHOUT ROWID;

CREATE TABLE kt_reactors (
  reactor TEXT NOT NULL,
  cluster_id INTEGER NOT NULL,
  epoch INTEGER,
  position TEXT,
  error TEXT,
  PRIMARY KEY (reactor, cluster_id)
) WITHOUT ROWID;

CREATE TABLE kt_reactor_tasks (
  reactor TEXT NOT NULL,
  cluster_id INTEGER NOT NULL,
  subject TEXT NOT NULL,
  ordinal INTEGER NOT NULL,
  task TEXT,
  uid TEXT,
  detail TEXT,
  attempts INTEGER,
  error TEXT,
  done_at INTEGER,
  PRIMARY KEY (reactor, cluster_id, subject, ordinal)
) WITHOUT ROWID;

CREATE TABLE kt_objects (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  depth INTEGER,
  checksum INTEGER,
  resource TEXT,
  namespace TEXT,
  name TEXT,
  uid TEXT,
  resource_version TEXT,
  problem TEXT,
  body TEXT,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX kt_objects_resource_namespace ON kt_objects (resource, namespace, name, cluster_id);
CREATE INDEX kt_objects_problem ON kt_objects (problem) WHERE problem IS NOT NULL;

CREATE TABLE kt_versions (
  resource TEXT NOT NULL,
  namespace TEXT NOT NULL,
  cluster_id INTEGER NOT NULL,
  seq INTEGER,
  PRIMARY KEY (resource, namespace, cluster_id)
) WITHOUT ROWID;

CREATE TABLE kt_gaps (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  resource TEXT,
  namespace TEXT,
  from_at INTEGER,
  to_at INTEGER,
  reason TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_gaps_resource_to_at ON kt_gaps (resource, to_at);

CREATE TABLE kt_requests (
  namespace TEXT NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_at INTEGER NOT NULL,
  pods INTEGER,
  cpu_request_millis INTEGER,
  memory_request_bytes INTEGER,
  gpu_request INTEGER,
  held_pods INTEGER,
  held_cpu_millis INTEGER,
  held_memory_bytes INTEGER,
  held_gpus INTEGER,
  pod_total REAL,
  cpu_total REAL,
  memory_total REAL,
  gpu_total REAL,
  PRIMARY KEY (namespace, cluster_id, since_at)
) WITHOUT ROWID;

CREATE TABLE kt_totals (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  resource TEXT,
  namespace TEXT,
  status TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_totals_resource_namespace ON kt_totals (resource, namespace);

CREATE TABLE kt_namespaces (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  phase TEXT,
  workspace TEXT,
  creator TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_namespaces_created_at_namespace ON kt_namespaces (created_at, namespace, name, cluster_id, label_bits, status, phase);

CREATE TABLE kt_namespaces_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  phase TEXT,
  workspace TEXT,
  creator TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT
);
CREATE INDEX kt_namespaces_past_until_at ON kt_namespaces_past (until_at);

CREATE TABLE kt_nodes (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready INTEGER,
  unschedulable INTEGER,
  problems TEXT,
  roles TEXT,
  kubelet_version TEXT,
  kubelet_minor INTEGER,
  taints TEXT,
  region TEXT,
  zone TEXT,
  pool TEXT,
  instance_type TEXT,
  internal_ip TEXT,
  external_ip TEXT,
  pod_cidr TEXT,
  os_image TEXT,
  kernel_version TEXT,
  container_runtime TEXT,
  architecture TEXT,
  cpu_capacity_millis INTEGER,
  memory_capacity_bytes INTEGER,
  cpu_allocatable_millis INTEGER,
  memory_allocatable_bytes INTEGER,
  pods_allocatable INTEGER,
  gpu_allocatable INTEGER,
  allocatable TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_nodes_created_at_namespace ON kt_nodes (created_at, namespace, name, cluster_id, label_bits, status);

CREATE TABLE kt_nodes_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready INTEGER,
  unschedulable INTEGER,
  problems TEXT,
  roles TEXT,
  kubelet_version TEXT,
  kubelet_minor INTEGER,
  taints TEXT,
  region TEXT,
  zone TEXT,
  pool TEXT,
  instance_type TEXT,
  internal_ip TEXT,
  external_ip TEXT,
  pod_cidr TEXT,
  os_image TEXT,
  kernel_version TEXT,
  container_runtime TEXT,
  architecture TEXT,
  cpu_capacity_millis INTEGER,
  memory_capacity_bytes INTEGER,
  cpu_allocatable_millis INTEGER,
  memory_allocatable_bytes INTEGER,
  pods_allocatable INTEGER,
  gpu_allocatable INTEGER,
  allocatable TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_nodes_past_until_at ON kt_nodes_past (until_at);

CREATE TABLE kt_pods (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready_containers INTEGER,
  total_containers INTEGER,
  ready TEXT,
  restarts INTEGER,
  phase TEXT,
  node TEXT,
  ip TEXT,
  workload_kind TEXT,
  workload_name TEXT,
  cpu_request_millis INTEGER,
  memory_request_bytes INTEGER,
  cpu_limit_millis INTEGER,
  memory_limit_bytes INTEGER,
  gpu_request INTEGER,
  unbounded INTEGER,
  unset_resources INTEGER,
  quota_scopes INTEGER,
  quota_extras TEXT,
  quota_ends_at INTEGER,
  qos TEXT,
  priority_class TEXT,
  service_account TEXT,
  images TEXT,
  claims TEXT,
  started_at INTEGER,
  pending_reason TEXT,
  last_termination_reason TEXT,
  last_terminated_at INTEGER,
  name_stem TEXT,
  name_suffix TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_pods_created_at_namespace ON kt_pods (created_at, namespace, name, cluster_id, label_bits, status, phase);
CREATE INDEX kt_pods_namespace_created_at ON kt_pods (namespace, created_at, label_bits);
CREATE INDEX kt_pods_namespace_owner_name ON kt_pods (namespace, owner_name);
CREATE INDEX kt_pods_node ON kt_pods (node);
CREATE INDEX kt_pods_label_bits ON kt_pods (label_bits);
CREATE INDEX kt_pods_name_suffix ON kt_pods (name_suffix);

CREATE TABLE kt_pods_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready_containers INTEGER,
  total_containers INTEGER,
  ready TEXT,
  restarts INTEGER,
  phase TEXT,
  node TEXT,
  ip TEXT,
  workload_kind TEXT,
  workload_name TEXT,
  cpu_request_millis INTEGER,
  memory_request_bytes INTEGER,
  cpu_limit_millis INTEGER,
  memory_limit_bytes INTEGER,
  gpu_request INTEGER,
  unbounded INTEGER,
  unset_resources INTEGER,
  quota_scopes INTEGER,
  quota_extras TEXT,
  quota_ends_at INTEGER,
  qos TEXT,
  priority_class TEXT,
  service_account TEXT,
  images TEXT,
  claims TEXT,
  started_at INTEGER,
  pending_reason TEXT,
  last_termination_reason TEXT,
  last_terminated_at INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_pods_past_until_at ON kt_pods_past (until_at);

CREATE TABLE kt_pods_by_status (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  phase TEXT,
  status TEXT,
  qos TEXT,
  workload_kind TEXT,
  PRIMARY KEY (id)
);

CREATE TABLE kt_pods_by_namespace (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  cpu_request_millis INTEGER,
  memory_request_bytes INTEGER,
  cpu_limit_millis INTEGER,
  memory_limit_bytes INTEGER,
  gpu_request INTEGER,
  namespace TEXT,
  phase TEXT,
  status TEXT,
  priority_class TEXT,
  quota_scopes INTEGER,
  quota_extras TEXT,
  quota_ends_at INTEGER,
  PRIMARY KEY (id)
);
CREATE INDEX kt_pods_by_namespace_namespace ON kt_pods_by_namespace (namespace);

CREATE TABLE kt_pods_by_node (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  cpu_request_millis INTEGER,
  memory_request_bytes INTEGER,
  cpu_limit_millis INTEGER,
  memory_limit_bytes INTEGER,
  gpu_request INTEGER,
  node TEXT,
  phase TEXT,
  PRIMARY KEY (id)
);

CREATE TABLE kt_pods_by_labels (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  label_bits INTEGER,
  name_stem TEXT,
  namespace TEXT,
  display_name TEXT,
  labels TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_pods_by_labels_namespace ON kt_pods_by_labels (namespace);

CREATE TABLE kt_pods_by_labels_and_status (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  label_bits INTEGER,
  name_stem TEXT,
  namespace TEXT,
  display_name TEXT,
  labels TEXT,
  phase TEXT,
  status TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_pods_by_labels_and_status_namespace ON kt_pods_by_labels_and_status (namespace);

CREATE TABLE kt_containers (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  pod TEXT,
  name TEXT,
  role TEXT,
  image TEXT,
  image_registry TEXT,
  image_repository TEXT,
  image_tag TEXT,
  image_digest TEXT,
  cpu_request_millis INTEGER,
  memory_request_bytes INTEGER,
  cpu_limit_millis INTEGER,
  memory_limit_bytes INTEGER,
  ready INTEGER,
  restarts INTEGER,
  state TEXT,
  last_termination_reason TEXT,
  last_exit_code INTEGER,
  running_digest TEXT,
  PRIMARY KEY (id, ordinal)
) WITHOUT ROWID;

CREATE TABLE kt_containers_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  pod TEXT,
  name TEXT,
  role TEXT,
  image TEXT,
  image_registry TEXT,
  image_repository TEXT,
  image_tag TEXT,
  image_digest TEXT,
  cpu_request_millis INTEGER,
  memory_request_bytes INTEGER,
  cpu_limit_millis INTEGER,
  memory_limit_bytes INTEGER
);
CREATE INDEX kt_containers_past_until_at ON kt_containers_past (until_at);

CREATE TABLE kt_containers_by_image (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  namespace TEXT,
  image TEXT,
  image_registry TEXT,
  image_repository TEXT,
  image_tag TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_containers_by_image_namespace ON kt_containers_by_image (namespace);

CREATE TABLE kt_deployments (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  up_to_date INTEGER,
  available INTEGER,
  generation INTEGER,
  observed_generation INTEGER,
  selector TEXT,
  replicas INTEGER,
  pods_status TEXT,
  revision INTEGER,
  paused INTEGER,
  strategy TEXT,
  max_surge TEXT,
  stuck_reason TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_deployments_created_at_namespace ON kt_deployments (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_deployments_namespace_created_at ON kt_deployments (namespace, created_at, label_bits);

CREATE TABLE kt_deployments_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  up_to_date INTEGER,
  available INTEGER,
  generation INTEGER,
  observed_generation INTEGER,
  selector TEXT,
  replicas INTEGER,
  pods_status TEXT,
  revision INTEGER,
  paused INTEGER,
  strategy TEXT,
  max_surge TEXT,
  stuck_reason TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_deployments_past_until_at ON kt_deployments_past (until_at);

CREATE TABLE kt_replicasets (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  replicas INTEGER,
  revision INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_replicasets_created_at_namespace ON kt_replicasets (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_replicasets_namespace_created_at ON kt_replicasets (namespace, created_at, label_bits);

CREATE TABLE kt_replicasets_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  replicas INTEGER,
  revision INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_replicasets_past_until_at ON kt_replicasets_past (until_at);

CREATE TABLE kt_statefulsets (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  up_to_date INTEGER,
  available INTEGER,
  generation INTEGER,
  observed_generation INTEGER,
  selector TEXT,
  replicas INTEGER,
  strategy TEXT,
  current_revision TEXT,
  update_revision TEXT,
  service TEXT,
  claim_templates TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_statefulsets_created_at_namespace ON kt_statefulsets (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_statefulsets_namespace_created_at ON kt_statefulsets (namespace, created_at, label_bits);

CREATE TABLE kt_statefulsets_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  up_to_date INTEGER,
  available INTEGER,
  generation INTEGER,
  observed_generation INTEGER,
  selector TEXT,
  replicas INTEGER,
  strategy TEXT,
  current_revision TEXT,
  update_revision TEXT,
  service TEXT,
  claim_templates TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_statefulsets_past_until_at ON kt_statefulsets_past (until_at);

CREATE TABLE kt_daemonsets (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  up_to_date INTEGER,
  available INTEGER,
  generation INTEGER,
  observed_generation INTEGER,
  selector TEXT,
  misscheduled INTEGER,
  strategy TEXT,
  node_selector TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_daemonsets_created_at_namespace ON kt_daemonsets (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_daemonsets_namespace_created_at ON kt_daemonsets (namespace, created_at, label_bits);

CREATE TABLE kt_daemonsets_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  up_to_date INTEGER,
  available INTEGER,
  generation INTEGER,
  observed_generation INTEGER,
  selector TEXT,
  misscheduled INTEGER,
  strategy TEXT,
  node_selector TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_daemonsets_past_until_at ON kt_daemonsets_past (until_at);

CREATE TABLE kt_jobs (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  active INTEGER,
  failed INTEGER,
  suspended INTEGER,
  started_at INTEGER,
  finished_at INTEGER,
  failure_reason TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_jobs_created_at_namespace ON kt_jobs (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_jobs_namespace_created_at ON kt_jobs (namespace, created_at, label_bits);

CREATE TABLE kt_jobs_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  active INTEGER,
  failed INTEGER,
  suspended INTEGER,
  started_at INTEGER,
  finished_at INTEGER,
  failure_reason TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_jobs_past_until_at ON kt_jobs_past (until_at);

CREATE TABLE kt_cronjobs (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  schedule TEXT,
  time_zone TEXT,
  suspended INTEGER,
  concurrency_policy TEXT,
  active INTEGER,
  last_scheduled_at INTEGER,
  last_succeeded_at INTEGER,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_cronjobs_created_at_namespace ON kt_cronjobs (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_cronjobs_namespace_created_at ON kt_cronjobs (namespace, created_at, label_bits);

CREATE TABLE kt_cronjobs_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  ready INTEGER,
  desired INTEGER,
  updated_at INTEGER,
  images TEXT,
  claims TEXT,
  pod_cpu_request_millis INTEGER,
  pod_memory_request_bytes INTEGER,
  unbounded INTEGER,
  schedule TEXT,
  time_zone TEXT,
  suspended INTEGER,
  concurrency_policy TEXT,
  active INTEGER,
  last_scheduled_at INTEGER,
  last_succeeded_at INTEGER,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_cronjobs_past_until_at ON kt_cronjobs_past (until_at);

CREATE TABLE kt_services (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  type TEXT,
  cluster_ip TEXT,
  external_addresses TEXT,
  ports TEXT,
  node_ports INTEGER,
  selector TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_services_created_at_namespace ON kt_services (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_services_namespace_created_at ON kt_services (namespace, created_at, label_bits);

CREATE TABLE kt_services_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  type TEXT,
  cluster_ip TEXT,
  external_addresses TEXT,
  ports TEXT,
  node_ports INTEGER,
  selector TEXT,
  helm_release TEXT,
  helm_chart TEXT,
  helm_chart_version TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_services_past_until_at ON kt_services_past (until_at);

CREATE TABLE kt_services_by_type (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  node_ports INTEGER,
  namespace TEXT,
  type TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_services_by_type_namespace ON kt_services_by_type (namespace);

CREATE TABLE kt_ingresses (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  ingress_class TEXT,
  hosts TEXT,
  addresses TEXT,
  tls INTEGER,
  tls_secrets TEXT,
  services TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_ingresses_created_at_namespace ON kt_ingresses (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_ingresses_namespace_created_at ON kt_ingresses (namespace, created_at, label_bits);

CREATE TABLE kt_ingresses_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  ingress_class TEXT,
  hosts TEXT,
  addresses TEXT,
  tls INTEGER,
  tls_secrets TEXT,
  services TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_ingresses_past_until_at ON kt_ingresses_past (until_at);

CREATE TABLE kt_persistentvolumes (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  capacity_bytes INTEGER,
  reclaim_policy TEXT,
  claim_namespace TEXT,
  claim TEXT,
  storage_class TEXT,
  access_modes TEXT,
  volume_mode TEXT,
  phase TEXT,
  phase_changed_at INTEGER,
  csi_driver TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_persistentvolumes_created_at_namespace ON kt_persistentvolumes (created_at, namespace, name, cluster_id, label_bits, status, phase);

CREATE TABLE kt_persistentvolumes_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  capacity_bytes INTEGER,
  reclaim_policy TEXT,
  claim_namespace TEXT,
  claim TEXT,
  storage_class TEXT,
  access_modes TEXT,
  volume_mode TEXT,
  phase TEXT,
  phase_changed_at INTEGER,
  csi_driver TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_persistentvolumes_past_until_at ON kt_persistentvolumes_past (until_at);

CREATE TABLE kt_persistentvolumeclaims (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  volume TEXT,
  capacity_bytes INTEGER,
  request_bytes INTEGER,
  storage_class TEXT,
  access_modes TEXT,
  volume_mode TEXT,
  phase TEXT,
  attributes_classes TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_persistentvolumeclaims_created_at_namespace ON kt_persistentvolumeclaims (created_at, namespace, name, cluster_id, label_bits, status, phase);
CREATE INDEX kt_persistentvolumeclaims_namespace_created_at ON kt_persistentvolumeclaims (namespace, created_at, label_bits);

CREATE TABLE kt_persistentvolumeclaims_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  volume TEXT,
  capacity_bytes INTEGER,
  request_bytes INTEGER,
  storage_class TEXT,
  access_modes TEXT,
  volume_mode TEXT,
  phase TEXT,
  attributes_classes TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_persistentvolumeclaims_past_until_at ON kt_persistentvolumeclaims_past (until_at);

CREATE TABLE kt_claims_by_class (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  n INTEGER,
  request_bytes INTEGER,
  namespace TEXT,
  storage_class TEXT,
  attributes_classes TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_claims_by_class_namespace ON kt_claims_by_class (namespace);

CREATE TABLE kt_storageclasses (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  is_default INTEGER,
  provisioner TEXT,
  reclaim_policy TEXT,
  binding_mode TEXT,
  allows_expansion INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_storageclasses_created_at_namespace ON kt_storageclasses (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_storageclasses_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  is_default INTEGER,
  provisioner TEXT,
  reclaim_policy TEXT,
  binding_mode TEXT,
  allows_expansion INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_storageclasses_past_until_at ON kt_storageclasses_past (until_at);

CREATE TABLE kt_resourcequotas (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  hard TEXT,
  reported_used TEXT,
  scopes TEXT,
  scope_selector TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_resourcequotas_created_at_namespace ON kt_resourcequotas (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_resourcequotas_namespace_created_at ON kt_resourcequotas (namespace, created_at, label_bits);

CREATE TABLE kt_resourcequotas_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  hard TEXT,
  reported_used TEXT,
  scopes TEXT,
  scope_selector TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_resourcequotas_past_until_at ON kt_resourcequotas_past (until_at);

CREATE TABLE kt_quota_limits (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  quota TEXT,
  key TEXT,
  measure TEXT,
  counts TEXT,
  scopes TEXT,
  hard TEXT,
  reported_used TEXT,
  required_scopes INTEGER,
  excluded_scopes INTEGER,
  class_tests TEXT,
  PRIMARY KEY (id, ordinal)
) WITHOUT ROWID;
CREATE INDEX kt_quota_limits_namespace ON kt_quota_limits (namespace);

CREATE TABLE kt_quota_limits_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  quota TEXT,
  key TEXT,
  measure TEXT,
  counts TEXT,
  scopes TEXT,
  hard TEXT,
  required_scopes INTEGER,
  excluded_scopes INTEGER,
  class_tests TEXT
);
CREATE INDEX kt_quota_limits_past_until_at ON kt_quota_limits_past (until_at);

CREATE TABLE kt_limitranges (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  types TEXT,
  default_cpu_request_millis INTEGER,
  default_memory_request_bytes INTEGER,
  default_cpu_limit_millis INTEGER,
  default_memory_limit_bytes INTEGER,
  limits TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_limitranges_created_at_namespace ON kt_limitranges (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_limitranges_namespace_created_at ON kt_limitranges (namespace, created_at, label_bits);

CREATE TABLE kt_limitranges_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  types TEXT,
  default_cpu_request_millis INTEGER,
  default_memory_request_bytes INTEGER,
  default_cpu_limit_millis INTEGER,
  default_memory_limit_bytes INTEGER,
  limits TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_limitranges_past_until_at ON kt_limitranges_past (until_at);

CREATE TABLE kt_roles (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  rule_count INTEGER,
  verbs TEXT,
  resources TEXT,
  rules TEXT,
  creator TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_roles_created_at_namespace ON kt_roles (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_roles_namespace_created_at ON kt_roles (namespace, created_at, label_bits);

CREATE TABLE kt_roles_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  rule_count INTEGER,
  verbs TEXT,
  resources TEXT,
  rules TEXT,
  creator TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_roles_past_until_at ON kt_roles_past (until_at);

CREATE TABLE kt_clusterroles (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  rule_count INTEGER,
  verbs TEXT,
  resources TEXT,
  rules TEXT,
  creator TEXT,
  aggregated INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_clusterroles_created_at_namespace ON kt_clusterroles (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_clusterroles_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  rule_count INTEGER,
  verbs TEXT,
  resources TEXT,
  rules TEXT,
  creator TEXT,
  aggregated INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_clusterroles_past_until_at ON kt_clusterroles_past (until_at);

CREATE TABLE kt_rolebindings (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  role_kind TEXT,
  role_name TEXT,
  users TEXT,
  user_groups TEXT,
  service_accounts TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_rolebindings_created_at_namespace ON kt_rolebindings (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_rolebindings_namespace_created_at ON kt_rolebindings (namespace, created_at, label_bits);

CREATE TABLE kt_rolebindings_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  role_kind TEXT,
  role_name TEXT,
  users TEXT,
  user_groups TEXT,
  service_accounts TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_rolebindings_past_until_at ON kt_rolebindings_past (until_at);

CREATE TABLE kt_clusterrolebindings (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  role_kind TEXT,
  role_name TEXT,
  users TEXT,
  user_groups TEXT,
  service_accounts TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_clusterrolebindings_created_at_namespace ON kt_clusterrolebindings (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_clusterrolebindings_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  role_kind TEXT,
  role_name TEXT,
  users TEXT,
  user_groups TEXT,
  service_accounts TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_clusterrolebindings_past_until_at ON kt_clusterrolebindings_past (until_at);

CREATE TABLE kt_serviceaccounts (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  secrets TEXT,
  image_pull_secrets TEXT,
  automounts_token INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_serviceaccounts_created_at_namespace ON kt_serviceaccounts (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_serviceaccounts_namespace_created_at ON kt_serviceaccounts (namespace, created_at, label_bits);

CREATE TABLE kt_serviceaccounts_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  secrets TEXT,
  image_pull_secrets TEXT,
  automounts_token INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_serviceaccounts_past_until_at ON kt_serviceaccounts_past (until_at);

CREATE TABLE kt_configmaps (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  key_count INTEGER,
  keys TEXT,
  immutable INTEGER,
  helm_revision INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_configmaps_created_at_namespace ON kt_configmaps (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_configmaps_namespace_created_at ON kt_configmaps (namespace, created_at, label_bits);

CREATE TABLE kt_configmaps_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  key_count INTEGER,
  keys TEXT,
  immutable INTEGER,
  helm_revision INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_configmaps_past_until_at ON kt_configmaps_past (until_at);

CREATE TABLE kt_configmap_releases (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  configmap TEXT,
  name TEXT,
  revision INTEGER,
  status TEXT,
  chart TEXT,
  chart_version TEXT,
  app_version TEXT,
  updated_at INTEGER,
  created_at INTEGER,
  chart_description TEXT,
  chart_home TEXT,
  chart_icon TEXT,
  chart_keywords TEXT,
  chart_sources TEXT,
  chart_maintainers TEXT,
  objects TEXT,
  PRIMARY KEY (id, ordinal)
) WITHOUT ROWID;

CREATE TABLE kt_configmap_releases_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  configmap TEXT,
  name TEXT,
  revision INTEGER,
  status TEXT,
  chart TEXT,
  chart_version TEXT,
  app_version TEXT,
  updated_at INTEGER,
  created_at INTEGER,
  chart_description TEXT,
  chart_home TEXT,
  chart_icon TEXT,
  chart_keywords TEXT,
  chart_sources TEXT,
  chart_maintainers TEXT,
  objects TEXT
);
CREATE INDEX kt_configmap_releases_past_until_at ON kt_configmap_releases_past (until_at);

CREATE TABLE kt_application_names (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  configmap TEXT,
  name TEXT,
  display_name TEXT,
  description TEXT,
  PRIMARY KEY (id, ordinal)
) WITHOUT ROWID;

CREATE TABLE kt_application_names_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  configmap TEXT,
  name TEXT,
  display_name TEXT,
  description TEXT
);
CREATE INDEX kt_application_names_past_until_at ON kt_application_names_past (until_at);

CREATE TABLE kt_secrets (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  type TEXT,
  key_count INTEGER,
  keys TEXT,
  immutable INTEGER,
  helm_revision INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_secrets_created_at_namespace ON kt_secrets (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_secrets_namespace_created_at ON kt_secrets (namespace, created_at, label_bits);

CREATE TABLE kt_secrets_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  type TEXT,
  key_count INTEGER,
  keys TEXT,
  immutable INTEGER,
  helm_revision INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_secrets_past_until_at ON kt_secrets_past (until_at);

CREATE TABLE kt_secret_releases (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  secret TEXT,
  name TEXT,
  revision INTEGER,
  status TEXT,
  chart TEXT,
  chart_version TEXT,
  app_version TEXT,
  updated_at INTEGER,
  created_at INTEGER,
  chart_description TEXT,
  chart_home TEXT,
  chart_icon TEXT,
  chart_keywords TEXT,
  chart_sources TEXT,
  chart_maintainers TEXT,
  objects TEXT,
  PRIMARY KEY (id, ordinal)
) WITHOUT ROWID;

CREATE TABLE kt_secret_releases_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  secret TEXT,
  name TEXT,
  revision INTEGER,
  status TEXT,
  chart TEXT,
  chart_version TEXT,
  app_version TEXT,
  updated_at INTEGER,
  created_at INTEGER,
  chart_description TEXT,
  chart_home TEXT,
  chart_icon TEXT,
  chart_keywords TEXT,
  chart_sources TEXT,
  chart_maintainers TEXT,
  objects TEXT
);
CREATE INDEX kt_secret_releases_past_until_at ON kt_secret_releases_past (until_at);

CREATE TABLE kt_horizontalpodautoscalers (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  target_kind TEXT,
  target_name TEXT,
  min_replicas INTEGER,
  max_replicas INTEGER,
  current_replicas INTEGER,
  desired_replicas INTEGER,
  cpu_target_percent INTEGER,
  cpu_current_percent INTEGER,
  limited_reason TEXT,
  inactive_reason TEXT,
  last_scaled_at INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_horizontalpodautoscalers_created_at_namespace ON kt_horizontalpodautoscalers (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_horizontalpodautoscalers_namespace_created_at ON kt_horizontalpodautoscalers (namespace, created_at, label_bits);

CREATE TABLE kt_horizontalpodautoscalers_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  target_kind TEXT,
  target_name TEXT,
  min_replicas INTEGER,
  max_replicas INTEGER,
  current_replicas INTEGER,
  desired_replicas INTEGER,
  cpu_target_percent INTEGER,
  limited_reason TEXT,
  inactive_reason TEXT,
  last_scaled_at INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_horizontalpodautoscalers_past_until_at ON kt_horizontalpodautoscalers_past (until_at);

CREATE TABLE kt_poddisruptionbudgets (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  min_available TEXT,
  max_unavailable TEXT,
  disruptions_allowed INTEGER,
  current_healthy INTEGER,
  desired_healthy INTEGER,
  expected_pods INTEGER,
  selector TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_poddisruptionbudgets_created_at_namespace ON kt_poddisruptionbudgets (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_poddisruptionbudgets_namespace_created_at ON kt_poddisruptionbudgets (namespace, created_at, label_bits);

CREATE TABLE kt_poddisruptionbudgets_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  min_available TEXT,
  max_unavailable TEXT,
  disruptions_allowed INTEGER,
  current_healthy INTEGER,
  desired_healthy INTEGER,
  expected_pods INTEGER,
  selector TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_poddisruptionbudgets_past_until_at ON kt_poddisruptionbudgets_past (until_at);

CREATE TABLE kt_events (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  type TEXT,
  reason TEXT,
  object_kind TEXT,
  object_namespace TEXT,
  object_name TEXT,
  object_uid TEXT,
  message TEXT,
  reporter TEXT,
  occurrences INTEGER,
  first_seen_at INTEGER,
  last_seen_at INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_events_created_at_namespace ON kt_events (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_events_namespace_created_at ON kt_events (namespace, created_at, label_bits);

CREATE TABLE kt_events_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  type TEXT,
  reason TEXT,
  object_kind TEXT,
  object_namespace TEXT,
  object_name TEXT,
  object_uid TEXT,
  message TEXT,
  reporter TEXT,
  occurrences INTEGER,
  first_seen_at INTEGER,
  last_seen_at INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_events_past_until_at ON kt_events_past (until_at);

CREATE TABLE kt_edgeapplications (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  available INTEGER,
  manifests INTEGER,
  errors INTEGER,
  node_groups TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_edgeapplications_created_at_namespace ON kt_edgeapplications (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_edgeapplications_namespace_created_at ON kt_edgeapplications (namespace, created_at, label_bits);

CREATE TABLE kt_edgeapplications_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  available INTEGER,
  manifests INTEGER,
  errors INTEGER,
  node_groups TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_edgeapplications_past_until_at ON kt_edgeapplications_past (until_at);

CREATE TABLE kt_edge_application_resources (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  application TEXT,
  api_group TEXT,
  version TEXT,
  kind TEXT,
  resource_namespace TEXT,
  name TEXT,
  status TEXT,
  reported INTEGER,
  available INTEGER,
  statuses TEXT,
  error TEXT,
  PRIMARY KEY (id, ordinal)
) WITHOUT ROWID;

CREATE TABLE kt_edge_application_resources_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  application TEXT,
  api_group TEXT,
  version TEXT,
  kind TEXT,
  resource_namespace TEXT,
  name TEXT,
  status TEXT,
  reported INTEGER,
  available INTEGER,
  statuses TEXT,
  error TEXT
);
CREATE INDEX kt_edge_application_resources_past_until_at ON kt_edge_application_resources_past (until_at);

CREATE TABLE kt_edge_application_targets (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER NOT NULL,
  namespace TEXT NOT NULL,
  application TEXT,
  node_group TEXT,
  selector TEXT,
  replicas INTEGER,
  overriders TEXT,
  error TEXT,
  PRIMARY KEY (id, ordinal)
) WITHOUT ROWID;

CREATE TABLE kt_edge_application_targets_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  application TEXT,
  node_group TEXT,
  selector TEXT,
  replicas INTEGER,
  overriders TEXT,
  error TEXT
);
CREATE INDEX kt_edge_application_targets_past_until_at ON kt_edge_application_targets_past (until_at);

CREATE TABLE kt_nodegroups (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  ready INTEGER,
  member_count INTEGER,
  members TEXT,
  unready_members TEXT,
  refused TEXT,
  named_nodes TEXT,
  match_labels TEXT,
  topology_enabled INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_nodegroups_created_at_namespace ON kt_nodegroups (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_nodegroups_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  ready INTEGER,
  member_count INTEGER,
  members TEXT,
  unready_members TEXT,
  refused TEXT,
  named_nodes TEXT,
  match_labels TEXT,
  topology_enabled INTEGER,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_nodegroups_past_until_at ON kt_nodegroups_past (until_at);

CREATE TABLE kt_managedclusters (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  accepted INTEGER,
  cluster_set TEXT,
  version TEXT,
  cpu_allocatable_millis INTEGER,
  memory_allocatable_bytes INTEGER,
  taints TEXT,
  claims TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_managedclusters_created_at_namespace ON kt_managedclusters (created_at, namespace, name, cluster_id, label_bits, status);

CREATE TABLE kt_managedclusters_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  accepted INTEGER,
  cluster_set TEXT,
  version TEXT,
  cpu_allocatable_millis INTEGER,
  memory_allocatable_bytes INTEGER,
  taints TEXT,
  claims TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_managedclusters_past_until_at ON kt_managedclusters_past (until_at);

CREATE TABLE kt_placements (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  reason TEXT,
  message TEXT,
  selected INTEGER,
  desired INTEGER,
  cluster_sets TEXT,
  predicates TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_placements_created_at_namespace ON kt_placements (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_placements_namespace_created_at ON kt_placements (namespace, created_at, label_bits);

CREATE TABLE kt_placements_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  reason TEXT,
  message TEXT,
  selected INTEGER,
  desired INTEGER,
  cluster_sets TEXT,
  predicates TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_placements_past_until_at ON kt_placements_past (until_at);

CREATE TABLE kt_placementdecisions (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  placement TEXT,
  selected INTEGER,
  managed_clusters TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_placementdecisions_created_at_namespace ON kt_placementdecisions (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_placementdecisions_namespace_created_at ON kt_placementdecisions (namespace, created_at, label_bits);

CREATE TABLE kt_placementdecisions_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  placement TEXT,
  selected INTEGER,
  managed_clusters TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_placementdecisions_past_until_at ON kt_placementdecisions_past (until_at);

CREATE TABLE kt_manifestworks (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  status TEXT,
  reason TEXT,
  manifests INTEGER,
  resources TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_manifestworks_created_at_namespace ON kt_manifestworks (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_manifestworks_namespace_created_at ON kt_manifestworks (namespace, created_at, label_bits);

CREATE TABLE kt_manifestworks_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  status TEXT,
  reason TEXT,
  manifests INTEGER,
  resources TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_manifestworks_past_until_at ON kt_manifestworks_past (until_at);

CREATE TABLE kt_custom_resources (
  id INTEGER NOT NULL,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  namespace TEXT NOT NULL,
  name TEXT NOT NULL,
  resource TEXT NOT NULL,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  resource_version TEXT,
  labels TEXT,
  annotations TEXT,
  extra TEXT,
  PRIMARY KEY (id)
);
CREATE INDEX kt_custom_resources_created_at_namespace ON kt_custom_resources (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_custom_resources_namespace_created_at ON kt_custom_resources (namespace, created_at, label_bits);
CREATE INDEX kt_custom_resources_resource_created_at ON kt_custom_resources (resource, created_at, namespace, name, cluster_id);

CREATE TABLE kt_custom_resources_past (
  id INTEGER,
  cluster_id INTEGER NOT NULL,
  since_id INTEGER,
  since_at INTEGER,
  ordinal INTEGER,
  until_at INTEGER,
  namespace TEXT,
  name TEXT,
  resource TEXT,
  created_at INTEGER,
  label_bits INTEGER,
  display_name TEXT,
  deletion_at INTEGER,
  owner_kind TEXT,
  owner_name TEXT,
  owner_uid TEXT,
  other_owners TEXT,
  uid TEXT,
  labels TEXT,
  extra TEXT
);
CREATE INDEX kt_custom_resources_past_until_at ON kt_custom_resources_past (until_at);

INSERT INTO kt_store VALUES (abs(random() % 281474976710656), 0);

CREATE VIEW clusters AS SELECT
  t.name AS cluster,
  t.name,
  t.labels,
  t.identity,
  t.source,
  t.head AS seq,
  strftime('%Y-%m-%dT%H:%M:%fZ', NULLIF(t.observed_at, 0) / 1000.0, 'unixepoch') AS last_change_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', NULLIF(t.horizon_at, 0) / 1000.0, 'unixepoch') AS horizon_at,
  t.history_bytes,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.heartbeat_at / 1000.0, 'unixepoch') AS heartbeat_at,
  CASE WHEN t.heartbeat_at > CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) - 15000 THEN 1 ELSE 0 END AS worker_alive,
  CASE WHEN t.heartbeat_at > CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) - 15000 THEN t.worker END AS worker
FROM kt_clusters t;

CREATE VIEW sync_status AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.state,
  t.error,
  CASE WHEN t.state = 'live' AND c.heartbeat_at > CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER) - 15000 THEN 1 ELSE 0 END AS is_current,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.synced_at / 1000.0, 'unixepoch') AS synced_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.audited_at / 1000.0, 'unixepoch') AS audited_at,
  t.drift,
  t.position AS resource_version,
  strftime('%Y-%m-%dT%H:%M:%fZ', c.heartbeat_at / 1000.0, 'unixepoch') AS heartbeat_at
FROM kt_streams t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW sync_gaps AS SELECT
  c.name AS cluster,
  t.id & 1099511627775 AS seq,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.from_at / 1000.0, 'unixepoch') AS started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.to_at / 1000.0, 'unixepoch') AS ended_at,
  t.reason
FROM kt_gaps t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW objects AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  t.resource_version,
  t.body,
  t.problem
FROM kt_objects t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW changes AS SELECT
  c.name AS cluster,
  t.id & 1099511627775 AS seq,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.observed_at / 1000.0, 'unixepoch') AS observed_at,
  t.op,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  t.resource_version,
  t.manager,
  t.diff
FROM kt_log t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.op <> 'gap' AND (t.id & 1099511627775) > c.horizon_seq;

CREATE VIEW conditions AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  e.value ->> 'type' AS type,
  e.value ->> 'status' AS status,
  e.value ->> 'reason' AS reason,
  e.value ->> 'message' AS message,
  strftime('%Y-%m-%dT%H:%M:%SZ', unixepoch((e.value ->> 'lastTransitionTime')) * 1000 / 1000, 'unixepoch') AS last_transition_at
FROM kt_objects t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  JOIN json_each(t.body, '$.status.conditions') AS e ON e.type = 'object';

CREATE VIEW owners AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  e.value ->> 'kind' AS owner_kind,
  e.value ->> 'name' AS owner_name,
  e.value ->> 'uid' AS owner_uid,
  CASE WHEN CAST(e.value -> 'controller' AS TEXT) = 'true' THEN 1 ELSE 0 END AS controller
FROM kt_objects t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  JOIN json_each(t.body, '$.metadata.ownerReferences') AS e ON e.type = 'object';

CREATE VIEW generated_views AS SELECT
  t.resource,
  t.name
FROM kt_views t;

CREATE VIEW namespaces AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.phase,
  t.workspace,
  t.creator,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_namespaces t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW namespaces_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.phase,
  t.workspace,
  t.creator,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  t.annotations,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, phase, workspace, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, annotations, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_namespaces
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, phase, workspace, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, annotations, extra, until_at FROM kt_namespaces_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW nodes AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.ready,
  t.unschedulable,
  t.problems,
  t.roles,
  t.kubelet_version,
  t.kubelet_minor,
  t.taints,
  t.region,
  t.zone,
  t.pool,
  t.instance_type,
  t.internal_ip,
  t.external_ip,
  t.pod_cidr,
  t.os_image,
  t.kernel_version,
  t.container_runtime,
  t.architecture,
  t.cpu_capacity_millis,
  t.memory_capacity_bytes,
  t.cpu_allocatable_millis,
  t.memory_allocatable_bytes,
  t.pods_allocatable,
  t.gpu_allocatable,
  t.allocatable,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_nodes t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW nodes_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.ready,
  t.unschedulable,
  t.problems,
  t.roles,
  t.kubelet_version,
  t.kubelet_minor,
  t.taints,
  t.region,
  t.zone,
  t.pool,
  t.instance_type,
  t.internal_ip,
  t.external_ip,
  t.pod_cidr,
  t.os_image,
  t.kernel_version,
  t.container_runtime,
  t.architecture,
  t.cpu_capacity_millis,
  t.memory_capacity_bytes,
  t.cpu_allocatable_millis,
  t.memory_allocatable_bytes,
  t.pods_allocatable,
  t.gpu_allocatable,
  t.allocatable,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, unschedulable, problems, roles, kubelet_version, kubelet_minor, taints, region, zone, pool, instance_type, internal_ip, external_ip, pod_cidr, os_image, kernel_version, container_runtime, architecture, cpu_capacity_millis, memory_capacity_bytes, cpu_allocatable_millis, memory_allocatable_bytes, pods_allocatable, gpu_allocatable, allocatable, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_nodes
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, unschedulable, problems, roles, kubelet_version, kubelet_minor, taints, region, zone, pool, instance_type, internal_ip, external_ip, pod_cidr, os_image, kernel_version, container_runtime, architecture, cpu_capacity_millis, memory_capacity_bytes, cpu_allocatable_millis, memory_allocatable_bytes, pods_allocatable, gpu_allocatable, allocatable, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_nodes_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW pods AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready_containers,
  t.total_containers,
  t.ready,
  t.restarts,
  t.phase,
  t.node,
  t.ip,
  t.workload_kind,
  t.workload_name,
  t.cpu_request_millis,
  t.memory_request_bytes,
  t.cpu_limit_millis,
  t.memory_limit_bytes,
  t.gpu_request,
  t.unbounded,
  t.qos,
  t.priority_class,
  t.service_account,
  t.images,
  t.claims,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.started_at / 1000, 'unixepoch') AS started_at,
  t.pending_reason,
  t.last_termination_reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_terminated_at / 1000, 'unixepoch') AS last_terminated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_pods t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW pods_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready_containers,
  t.total_containers,
  t.ready,
  t.restarts,
  t.phase,
  t.node,
  t.ip,
  t.workload_kind,
  t.workload_name,
  t.cpu_request_millis,
  t.memory_request_bytes,
  t.cpu_limit_millis,
  t.memory_limit_bytes,
  t.gpu_request,
  t.unbounded,
  t.qos,
  t.priority_class,
  t.service_account,
  t.images,
  t.claims,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.started_at / 1000, 'unixepoch') AS started_at,
  t.pending_reason,
  t.last_termination_reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_terminated_at / 1000, 'unixepoch') AS last_terminated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready_containers, total_containers, ready, restarts, phase, node, ip, workload_kind, workload_name, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, gpu_request, unbounded, unset_resources, quota_scopes, quota_extras, quota_ends_at, qos, priority_class, service_account, images, claims, started_at, pending_reason, last_termination_reason, last_terminated_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_pods
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready_containers, total_containers, ready, restarts, phase, node, ip, workload_kind, workload_name, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, gpu_request, unbounded, unset_resources, quota_scopes, quota_extras, quota_ends_at, qos, priority_class, service_account, images, claims, started_at, pending_reason, last_termination_reason, last_terminated_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_pods_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW containers AS SELECT
  c.name AS cluster,
  t.namespace,
  t.pod,
  t.name,
  t.role,
  t.image,
  t.image_registry,
  t.image_repository,
  t.image_tag,
  t.image_digest,
  t.cpu_request_millis,
  t.memory_request_bytes,
  t.cpu_limit_millis,
  t.memory_limit_bytes,
  t.ready,
  t.restarts,
  t.state,
  t.last_termination_reason,
  t.last_exit_code,
  t.running_digest
FROM kt_containers t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW containers_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.pod,
  t.name,
  t.role,
  t.image,
  t.image_registry,
  t.image_repository,
  t.image_tag,
  t.image_digest,
  t.cpu_request_millis,
  t.memory_request_bytes,
  t.cpu_limit_millis,
  t.memory_limit_bytes,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, pod, name, role, image, image_registry, image_repository, image_tag, image_digest, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, CAST(NULL AS BIGINT) AS until_at FROM kt_containers
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, pod, name, role, image, image_registry, image_repository, image_tag, image_digest, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, until_at FROM kt_containers_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW deployments AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  t.selector,
  t.replicas,
  t.revision,
  t.paused,
  t.strategy,
  t.max_surge,
  t.stuck_reason,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_deployments t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW deployments_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  t.selector,
  t.replicas,
  t.revision,
  t.paused,
  t.strategy,
  t.max_surge,
  t.stuck_reason,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, pods_status, revision, paused, strategy, max_surge, stuck_reason, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_deployments
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, pods_status, revision, paused, strategy, max_surge, stuck_reason, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_deployments_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW replicasets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.replicas,
  t.revision,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_replicasets t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW replicasets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.replicas,
  t.revision,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, replicas, revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_replicasets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, replicas, revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_replicasets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW statefulsets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  t.selector,
  t.replicas,
  t.strategy,
  t.current_revision,
  t.update_revision,
  t.service,
  t.claim_templates,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_statefulsets t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW statefulsets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  t.selector,
  t.replicas,
  t.strategy,
  t.current_revision,
  t.update_revision,
  t.service,
  t.claim_templates,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, strategy, current_revision, update_revision, service, claim_templates, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_statefulsets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, strategy, current_revision, update_revision, service, claim_templates, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_statefulsets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW daemonsets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  t.selector,
  t.misscheduled,
  t.strategy,
  t.node_selector,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_daemonsets t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW daemonsets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  t.selector,
  t.misscheduled,
  t.strategy,
  t.node_selector,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, misscheduled, strategy, node_selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_daemonsets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, misscheduled, strategy, node_selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_daemonsets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW jobs AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.active,
  t.failed,
  t.suspended,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.started_at / 1000, 'unixepoch') AS started_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.finished_at / 1000, 'unixepoch') AS finished_at,
  t.failure_reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_jobs t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW jobs_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.active,
  t.failed,
  t.suspended,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.started_at / 1000, 'unixepoch') AS started_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.finished_at / 1000, 'unixepoch') AS finished_at,
  t.failure_reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, active, failed, suspended, started_at, finished_at, failure_reason, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_jobs
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, active, failed, suspended, started_at, finished_at, failure_reason, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_jobs_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW cronjobs AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.schedule,
  t.time_zone,
  t.suspended,
  t.concurrency_policy,
  t.active,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_scheduled_at / 1000, 'unixepoch') AS last_scheduled_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_succeeded_at / 1000, 'unixepoch') AS last_succeeded_at,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_cronjobs t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW cronjobs_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  t.images,
  t.claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded,
  t.schedule,
  t.time_zone,
  t.suspended,
  t.concurrency_policy,
  t.active,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_scheduled_at / 1000, 'unixepoch') AS last_scheduled_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_succeeded_at / 1000, 'unixepoch') AS last_succeeded_at,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, schedule, time_zone, suspended, concurrency_policy, active, last_scheduled_at, last_succeeded_at, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_cronjobs
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, schedule, time_zone, suspended, concurrency_policy, active, last_scheduled_at, last_succeeded_at, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_cronjobs_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW services AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.cluster_ip,
  t.external_addresses,
  t.ports,
  t.node_ports,
  t.selector,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_services t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW services_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.cluster_ip,
  t.external_addresses,
  t.ports,
  t.node_ports,
  t.selector,
  t.helm_release,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, cluster_ip, external_addresses, ports, node_ports, selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_services
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, cluster_ip, external_addresses, ports, node_ports, selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_services_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW ingresses AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.ingress_class,
  t.hosts,
  t.addresses,
  t.tls,
  t.tls_secrets,
  t.services,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_ingresses t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW ingresses_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.ingress_class,
  t.hosts,
  t.addresses,
  t.tls,
  t.tls_secrets,
  t.services,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ingress_class, hosts, addresses, tls, tls_secrets, services, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_ingresses
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ingress_class, hosts, addresses, tls, tls_secrets, services, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_ingresses_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW persistentvolumes AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.capacity_bytes,
  t.reclaim_policy,
  t.claim_namespace,
  t.claim,
  t.storage_class,
  t.access_modes,
  t.volume_mode,
  t.phase,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.phase_changed_at / 1000, 'unixepoch') AS phase_changed_at,
  t.csi_driver,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_persistentvolumes t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW persistentvolumes_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.capacity_bytes,
  t.reclaim_policy,
  t.claim_namespace,
  t.claim,
  t.storage_class,
  t.access_modes,
  t.volume_mode,
  t.phase,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.phase_changed_at / 1000, 'unixepoch') AS phase_changed_at,
  t.csi_driver,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, capacity_bytes, reclaim_policy, claim_namespace, claim, storage_class, access_modes, volume_mode, phase, phase_changed_at, csi_driver, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_persistentvolumes
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, capacity_bytes, reclaim_policy, claim_namespace, claim, storage_class, access_modes, volume_mode, phase, phase_changed_at, csi_driver, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_persistentvolumes_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW persistentvolumeclaims AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.volume,
  t.capacity_bytes,
  t.request_bytes,
  t.storage_class,
  t.access_modes,
  t.volume_mode,
  t.phase,
  t.attributes_classes,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_persistentvolumeclaims t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW persistentvolumeclaims_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.volume,
  t.capacity_bytes,
  t.request_bytes,
  t.storage_class,
  t.access_modes,
  t.volume_mode,
  t.phase,
  t.attributes_classes,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, volume, capacity_bytes, request_bytes, storage_class, access_modes, volume_mode, phase, attributes_classes, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_persistentvolumeclaims
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, volume, capacity_bytes, request_bytes, storage_class, access_modes, volume_mode, phase, attributes_classes, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_persistentvolumeclaims_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW storageclasses AS SELECT
  c.name AS cluster,
  t.name,
  t.is_default,
  t.provisioner,
  t.reclaim_policy,
  t.binding_mode,
  t.allows_expansion,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_storageclasses t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW storageclasses_history AS SELECT
  c.name AS cluster,
  t.name,
  t.is_default,
  t.provisioner,
  t.reclaim_policy,
  t.binding_mode,
  t.allows_expansion,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, is_default, provisioner, reclaim_policy, binding_mode, allows_expansion, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_storageclasses
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, is_default, provisioner, reclaim_policy, binding_mode, allows_expansion, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_storageclasses_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW resourcequotas AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.hard,
  t.reported_used,
  t.scopes,
  t.scope_selector,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_resourcequotas t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW resourcequotas_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.hard,
  t.reported_used,
  t.scopes,
  t.scope_selector,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, hard, reported_used, scopes, scope_selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_resourcequotas
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, hard, reported_used, scopes, scope_selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_resourcequotas_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW quota_limits AS SELECT
  c.name AS cluster,
  t.namespace,
  t.quota,
  t.key,
  t.measure,
  t.counts,
  t.scopes
FROM kt_quota_limits t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW quota_limits_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.quota,
  t.key,
  t.measure,
  t.counts,
  t.scopes,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, quota, key, measure, counts, scopes, hard, required_scopes, excluded_scopes, class_tests, CAST(NULL AS BIGINT) AS until_at FROM kt_quota_limits
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, quota, key, measure, counts, scopes, hard, required_scopes, excluded_scopes, class_tests, until_at FROM kt_quota_limits_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW limitranges AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.types,
  t.default_cpu_request_millis,
  t.default_memory_request_bytes,
  t.default_cpu_limit_millis,
  t.default_memory_limit_bytes,
  t.limits,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_limitranges t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW limitranges_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.types,
  t.default_cpu_request_millis,
  t.default_memory_request_bytes,
  t.default_cpu_limit_millis,
  t.default_memory_limit_bytes,
  t.limits,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, types, default_cpu_request_millis, default_memory_request_bytes, default_cpu_limit_millis, default_memory_limit_bytes, limits, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_limitranges
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, types, default_cpu_request_millis, default_memory_request_bytes, default_cpu_limit_millis, default_memory_limit_bytes, limits, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_limitranges_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW roles AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.rule_count,
  t.verbs,
  t.resources,
  t.rules,
  t.creator,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_roles t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW roles_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.rule_count,
  t.verbs,
  t.resources,
  t.rules,
  t.creator,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_roles
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_roles_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW clusterroles AS SELECT
  c.name AS cluster,
  t.name,
  t.rule_count,
  t.verbs,
  t.resources,
  t.rules,
  t.creator,
  t.aggregated,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_clusterroles t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW clusterroles_history AS SELECT
  c.name AS cluster,
  t.name,
  t.rule_count,
  t.verbs,
  t.resources,
  t.rules,
  t.creator,
  t.aggregated,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, aggregated, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_clusterroles
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, aggregated, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_clusterroles_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW rolebindings AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.role_kind,
  t.role_name,
  t.users,
  t.user_groups,
  t.service_accounts,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_rolebindings t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW rolebindings_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.role_kind,
  t.role_name,
  t.users,
  t.user_groups,
  t.service_accounts,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_rolebindings
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_rolebindings_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW clusterrolebindings AS SELECT
  c.name AS cluster,
  t.name,
  t.role_kind,
  t.role_name,
  t.users,
  t.user_groups,
  t.service_accounts,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_clusterrolebindings t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW clusterrolebindings_history AS SELECT
  c.name AS cluster,
  t.name,
  t.role_kind,
  t.role_name,
  t.users,
  t.user_groups,
  t.service_accounts,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_clusterrolebindings
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_clusterrolebindings_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW serviceaccounts AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.secrets,
  t.image_pull_secrets,
  t.automounts_token,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_serviceaccounts t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW serviceaccounts_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.secrets,
  t.image_pull_secrets,
  t.automounts_token,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, secrets, image_pull_secrets, automounts_token, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_serviceaccounts
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, secrets, image_pull_secrets, automounts_token, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_serviceaccounts_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW configmaps AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.key_count,
  t.keys,
  t.immutable,
  t.helm_revision,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_configmaps t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW configmaps_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.key_count,
  t.keys,
  t.immutable,
  t.helm_revision,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_configmaps
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_configmaps_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW configmap_releases AS SELECT
  c.name AS cluster,
  t.namespace,
  t.configmap,
  t.name,
  t.revision,
  t.status,
  t.chart,
  t.chart_version,
  t.app_version,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  t.chart_keywords,
  t.chart_sources,
  t.chart_maintainers,
  t.objects
FROM kt_configmap_releases t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW configmap_releases_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.configmap,
  t.name,
  t.revision,
  t.status,
  t.chart,
  t.chart_version,
  t.app_version,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  t.chart_keywords,
  t.chart_sources,
  t.chart_maintainers,
  t.objects,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, CAST(NULL AS BIGINT) AS until_at FROM kt_configmap_releases
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, until_at FROM kt_configmap_releases_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW application_names AS SELECT
  c.name AS cluster,
  t.namespace,
  t.configmap,
  t.name,
  t.display_name,
  t.description
FROM kt_application_names t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW application_names_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.configmap,
  t.name,
  t.display_name,
  t.description,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, display_name, description, CAST(NULL AS BIGINT) AS until_at FROM kt_application_names
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, display_name, description, until_at FROM kt_application_names_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW secrets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.key_count,
  t.keys,
  t.immutable,
  t.helm_revision,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_secrets t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW secrets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.key_count,
  t.keys,
  t.immutable,
  t.helm_revision,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_secrets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_secrets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW secret_releases AS SELECT
  c.name AS cluster,
  t.namespace,
  t.secret,
  t.name,
  t.revision,
  t.status,
  t.chart,
  t.chart_version,
  t.app_version,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  t.chart_keywords,
  t.chart_sources,
  t.chart_maintainers,
  t.objects
FROM kt_secret_releases t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW secret_releases_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.secret,
  t.name,
  t.revision,
  t.status,
  t.chart,
  t.chart_version,
  t.app_version,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  t.chart_keywords,
  t.chart_sources,
  t.chart_maintainers,
  t.objects,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, secret, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, CAST(NULL AS BIGINT) AS until_at FROM kt_secret_releases
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, secret, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, until_at FROM kt_secret_releases_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW horizontalpodautoscalers AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.target_kind,
  t.target_name,
  t.min_replicas,
  t.max_replicas,
  t.current_replicas,
  t.desired_replicas,
  t.cpu_target_percent,
  t.cpu_current_percent,
  t.limited_reason,
  t.inactive_reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_scaled_at / 1000, 'unixepoch') AS last_scaled_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_horizontalpodautoscalers t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW horizontalpodautoscalers_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.target_kind,
  t.target_name,
  t.min_replicas,
  t.max_replicas,
  t.current_replicas,
  t.desired_replicas,
  t.cpu_target_percent,
  t.limited_reason,
  t.inactive_reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_scaled_at / 1000, 'unixepoch') AS last_scaled_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, target_kind, target_name, min_replicas, max_replicas, current_replicas, desired_replicas, cpu_target_percent, limited_reason, inactive_reason, last_scaled_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_horizontalpodautoscalers
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, target_kind, target_name, min_replicas, max_replicas, current_replicas, desired_replicas, cpu_target_percent, limited_reason, inactive_reason, last_scaled_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_horizontalpodautoscalers_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW poddisruptionbudgets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.min_available,
  t.max_unavailable,
  t.disruptions_allowed,
  t.current_healthy,
  t.desired_healthy,
  t.expected_pods,
  t.selector,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_poddisruptionbudgets t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW poddisruptionbudgets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.min_available,
  t.max_unavailable,
  t.disruptions_allowed,
  t.current_healthy,
  t.desired_healthy,
  t.expected_pods,
  t.selector,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, min_available, max_unavailable, disruptions_allowed, current_healthy, desired_healthy, expected_pods, selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_poddisruptionbudgets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, min_available, max_unavailable, disruptions_allowed, current_healthy, desired_healthy, expected_pods, selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_poddisruptionbudgets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW events AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.reason,
  t.object_kind,
  t.object_namespace,
  t.object_name,
  t.object_uid,
  t.message,
  t.reporter,
  t.occurrences,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.first_seen_at / 1000, 'unixepoch') AS first_seen_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_seen_at / 1000, 'unixepoch') AS last_seen_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_events t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW events_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.reason,
  t.object_kind,
  t.object_namespace,
  t.object_name,
  t.object_uid,
  t.message,
  t.reporter,
  t.occurrences,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.first_seen_at / 1000, 'unixepoch') AS first_seen_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_seen_at / 1000, 'unixepoch') AS last_seen_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, reason, object_kind, object_namespace, object_name, object_uid, message, reporter, occurrences, first_seen_at, last_seen_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_events
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, reason, object_kind, object_namespace, object_name, object_uid, message, reporter, occurrences, first_seen_at, last_seen_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_events_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW edgeapplications AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.available,
  t.manifests,
  t.errors,
  t.node_groups,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_edgeapplications t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW edgeapplications_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.available,
  t.manifests,
  t.errors,
  t.node_groups,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, available, manifests, errors, node_groups, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_edgeapplications
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, available, manifests, errors, node_groups, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_edgeapplications_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW edge_application_resources AS SELECT
  c.name AS cluster,
  t.namespace,
  t.application,
  t.api_group,
  t.version,
  t.kind,
  t.resource_namespace,
  t.name,
  t.status,
  t.reported,
  t.available,
  t.statuses,
  t.error,
  t.ordinal
FROM kt_edge_application_resources t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW edge_application_resources_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.application,
  t.api_group,
  t.version,
  t.kind,
  t.resource_namespace,
  t.name,
  t.status,
  t.reported,
  t.available,
  t.statuses,
  t.error,
  t.ordinal,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, api_group, version, kind, resource_namespace, name, status, reported, available, statuses, error, CAST(NULL AS BIGINT) AS until_at FROM kt_edge_application_resources
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, api_group, version, kind, resource_namespace, name, status, reported, available, statuses, error, until_at FROM kt_edge_application_resources_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW edge_application_targets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.application,
  t.node_group,
  t.selector,
  t.replicas,
  t.overriders,
  t.error
FROM kt_edge_application_targets t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW edge_application_targets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.application,
  t.node_group,
  t.selector,
  t.replicas,
  t.overriders,
  t.error,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, node_group, selector, replicas, overriders, error, CAST(NULL AS BIGINT) AS until_at FROM kt_edge_application_targets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, node_group, selector, replicas, overriders, error, until_at FROM kt_edge_application_targets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW nodegroups AS SELECT
  c.name AS cluster,
  t.name,
  t.ready,
  t.member_count,
  t.members,
  t.unready_members,
  t.refused,
  t.named_nodes,
  t.match_labels,
  t.topology_enabled,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_nodegroups t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW nodegroups_history AS SELECT
  c.name AS cluster,
  t.name,
  t.ready,
  t.member_count,
  t.members,
  t.unready_members,
  t.refused,
  t.named_nodes,
  t.match_labels,
  t.topology_enabled,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ready, member_count, members, unready_members, refused, named_nodes, match_labels, topology_enabled, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_nodegroups
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ready, member_count, members, unready_members, refused, named_nodes, match_labels, topology_enabled, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_nodegroups_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW managedclusters AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.accepted,
  t.cluster_set,
  t.version,
  t.cpu_allocatable_millis,
  t.memory_allocatable_bytes,
  t.taints,
  t.claims,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_managedclusters t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW managedclusters_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.accepted,
  t.cluster_set,
  t.version,
  t.cpu_allocatable_millis,
  t.memory_allocatable_bytes,
  t.taints,
  t.claims,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, accepted, cluster_set, version, cpu_allocatable_millis, memory_allocatable_bytes, taints, claims, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_managedclusters
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, accepted, cluster_set, version, cpu_allocatable_millis, memory_allocatable_bytes, taints, claims, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_managedclusters_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW placements AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.message,
  t.selected,
  t.desired,
  t.cluster_sets,
  t.predicates,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_placements t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW placements_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.message,
  t.selected,
  t.desired,
  t.cluster_sets,
  t.predicates,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, message, selected, desired, cluster_sets, predicates, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_placements
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, message, selected, desired, cluster_sets, predicates, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_placements_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW placementdecisions AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.placement,
  t.selected,
  t.managed_clusters,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_placementdecisions t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW placementdecisions_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.placement,
  t.selected,
  t.managed_clusters,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, placement, selected, managed_clusters, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_placementdecisions
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, placement, selected, managed_clusters, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_placementdecisions_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW manifestworks AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.manifests,
  t.resources,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_manifestworks t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW manifestworks_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.manifests,
  t.resources,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, manifests, resources, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_manifestworks
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, manifests, resources, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_manifestworks_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW custom_resources AS SELECT
  c.name AS cluster,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.resource,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM kt_custom_resources t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW custom_resources_history AS SELECT
  c.name AS cluster,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.resource,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.display_name,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.deletion_at / 1000, 'unixepoch') AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.labels,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.since_at, c.horizon_at) / 1000.0, 'unixepoch') AS valid_from,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.until_at / 1000.0, 'unixepoch') AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, resource, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_custom_resources
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, resource, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_custom_resources_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW actions AS SELECT
  strftime('%Y-%m-%dT%H:%M:%fZ', t.acted_at / 1000.0, 'unixepoch') AS acted_at,
  t.cluster,
  t.actor,
  t.capability,
  t.verb,
  t.object,
  t.dry_run,
  t.outcome,
  NULLIF(t.message, '') AS message
FROM kt_actions t;

CREATE VIEW reactors AS SELECT
  c.name AS cluster,
  t.reactor,
  t.position,
  t.error
FROM kt_reactors t
  JOIN kt_clusters c ON c.id = t.cluster_id JOIN kt_reactors r ON r.reactor = t.reactor AND r.cluster_id = t.cluster_id AND r.epoch = c.epoch;

CREATE VIEW reactor_tasks AS SELECT
  c.name AS cluster,
  t.reactor,
  t.subject,
  t.uid,
  t.task,
  CASE WHEN t.error IS NOT NULL THEN 'failed' WHEN t.done_at IS NULL THEN 'pending' ELSE 'done' END AS state,
  t.attempts,
  t.error,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.done_at / 1000.0, 'unixepoch') AS done_at
FROM kt_reactor_tasks t
  JOIN kt_clusters c ON c.id = t.cluster_id JOIN kt_reactors r ON r.reactor = t.reactor AND r.cluster_id = t.cluster_id AND r.epoch = c.epoch;

CREATE VIEW workloads AS SELECT
  c.name AS cluster,
  t.kind,
  t.namespace,
  t.name,
  t.status,
  t.desired,
  t.ready,
  t.images,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.owner_kind,
  t.owner_name,
  t.uid,
  t.resource_version,
  t.labels,
  t.annotations
FROM (
    SELECT cluster_id, 'Deployment' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_deployments
    UNION ALL SELECT cluster_id, 'StatefulSet' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_statefulsets
    UNION ALL SELECT cluster_id, 'DaemonSet' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_daemonsets
    UNION ALL SELECT cluster_id, 'CronJob' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_cronjobs
    UNION ALL SELECT cluster_id, 'Job' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_jobs
    UNION ALL SELECT cluster_id, 'ReplicaSet' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_replicasets) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW labels AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  e.key AS key,
  e.value AS value
FROM (
    SELECT cluster_id, 'namespaces' AS resource, namespace, name, uid, labels FROM kt_namespaces
    UNION ALL SELECT cluster_id, 'nodes' AS resource, namespace, name, uid, labels FROM kt_nodes
    UNION ALL SELECT cluster_id, 'pods' AS resource, namespace, name, uid, labels FROM kt_pods
    UNION ALL SELECT cluster_id, 'deployments.apps' AS resource, namespace, name, uid, labels FROM kt_deployments
    UNION ALL SELECT cluster_id, 'replicasets.apps' AS resource, namespace, name, uid, labels FROM kt_replicasets
    UNION ALL SELECT cluster_id, 'statefulsets.apps' AS resource, namespace, name, uid, labels FROM kt_statefulsets
    UNION ALL SELECT cluster_id, 'daemonsets.apps' AS resource, namespace, name, uid, labels FROM kt_daemonsets
    UNION ALL SELECT cluster_id, 'jobs.batch' AS resource, namespace, name, uid, labels FROM kt_jobs
    UNION ALL SELECT cluster_id, 'cronjobs.batch' AS resource, namespace, name, uid, labels FROM kt_cronjobs
    UNION ALL SELECT cluster_id, 'services' AS resource, namespace, name, uid, labels FROM kt_services
    UNION ALL SELECT cluster_id, 'ingresses.networking.k8s.io' AS resource, namespace, name, uid, labels FROM kt_ingresses
    UNION ALL SELECT cluster_id, 'persistentvolumes' AS resource, namespace, name, uid, labels FROM kt_persistentvolumes
    UNION ALL SELECT cluster_id, 'persistentvolumeclaims' AS resource, namespace, name, uid, labels FROM kt_persistentvolumeclaims
    UNION ALL SELECT cluster_id, 'storageclasses.storage.k8s.io' AS resource, namespace, name, uid, labels FROM kt_storageclasses
    UNION ALL SELECT cluster_id, 'resourcequotas' AS resource, namespace, name, uid, labels FROM kt_resourcequotas
    UNION ALL SELECT cluster_id, 'limitranges' AS resource, namespace, name, uid, labels FROM kt_limitranges
    UNION ALL SELECT cluster_id, 'roles.rbac.authorization.k8s.io' AS resource, namespace, name, uid, labels FROM kt_roles
    UNION ALL SELECT cluster_id, 'clusterroles.rbac.authorization.k8s.io' AS resource, namespace, name, uid, labels FROM kt_clusterroles
    UNION ALL SELECT cluster_id, 'rolebindings.rbac.authorization.k8s.io' AS resource, namespace, name, uid, labels FROM kt_rolebindings
    UNION ALL SELECT cluster_id, 'clusterrolebindings.rbac.authorization.k8s.io' AS resource, namespace, name, uid, labels FROM kt_clusterrolebindings
    UNION ALL SELECT cluster_id, 'serviceaccounts' AS resource, namespace, name, uid, labels FROM kt_serviceaccounts
    UNION ALL SELECT cluster_id, 'configmaps' AS resource, namespace, name, uid, labels FROM kt_configmaps
    UNION ALL SELECT cluster_id, 'secrets' AS resource, namespace, name, uid, labels FROM kt_secrets
    UNION ALL SELECT cluster_id, 'horizontalpodautoscalers.autoscaling' AS resource, namespace, name, uid, labels FROM kt_horizontalpodautoscalers
    UNION ALL SELECT cluster_id, 'poddisruptionbudgets.policy' AS resource, namespace, name, uid, labels FROM kt_poddisruptionbudgets
    UNION ALL SELECT cluster_id, 'events' AS resource, namespace, name, uid, labels FROM kt_events
    UNION ALL SELECT cluster_id, 'edgeapplications.apps.kubeedge.io' AS resource, namespace, name, uid, labels FROM kt_edgeapplications
    UNION ALL SELECT cluster_id, 'nodegroups.apps.kubeedge.io' AS resource, namespace, name, uid, labels FROM kt_nodegroups
    UNION ALL SELECT cluster_id, 'managedclusters.cluster.open-cluster-management.io' AS resource, namespace, name, uid, labels FROM kt_managedclusters
    UNION ALL SELECT cluster_id, 'placements.cluster.open-cluster-management.io' AS resource, namespace, name, uid, labels FROM kt_placements
    UNION ALL SELECT cluster_id, 'placementdecisions.cluster.open-cluster-management.io' AS resource, namespace, name, uid, labels FROM kt_placementdecisions
    UNION ALL SELECT cluster_id, 'manifestworks.work.open-cluster-management.io' AS resource, namespace, name, uid, labels FROM kt_manifestworks
    UNION ALL SELECT cluster_id, resource, namespace, name, uid, labels FROM kt_custom_resources) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  CROSS JOIN json_each(t.labels) AS e;

CREATE VIEW daily_usage AS SELECT
  c.name AS cluster,
  t.namespace,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.from_at / 86400000 * 86400000 / 1000, 'unixepoch') AS day,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.from_at / 1000.0, 'unixepoch') AS started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.to_at / 1000.0, 'unixepoch') AS ended_at,
  t.labels,
  t.annotations,
  round((CAST(t.pod_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS pod_hours,
  round((CAST(t.cpu_total AS DOUBLE PRECISION) / 3600000000) * 1e6 + 1e-6) / 1e6 AS core_hours,
  round((CAST(t.memory_total AS DOUBLE PRECISION) / 3865470566400000) * 1e6 + 1e-6) / 1e6 AS gib_hours,
  round((CAST(t.gpu_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS gpu_hours,
  round((CAST(t.observed_millis AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS observed_hours,
  t.sealed
FROM (SELECT u.*, 1 AS sealed FROM kt_sealed_usage u
  UNION ALL SELECT u.*, 0 FROM (SELECT p.*, coalesce((SELECT CAST(max(max(o.synced - coalesce(o.missed, 0), 0)) AS BIGINT) FROM (SELECT max(min(s.synced_at, p.to_at) - max(s.first_synced_at, p.from_at), 0) AS synced, (SELECT sum(max(min(g.to_at, p.to_at) - max(g.from_at, p.from_at), 0)) FROM kt_gaps g
      WHERE g.resource = 'pods' AND g.to_at > p.from_at AND g.cluster_id = s.cluster_id AND g.namespace = s.namespace) AS missed
    FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = p.cluster_id AND s.first_synced_at IS NOT NULL
      AND s.state <> 'imported' AND (s.namespace IN ('', p.namespace) OR p.namespace = '')) o), 0) AS observed_millis,
    coalesce((SELECT r.pod_total + CAST(r.held_pods AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.pod_total + CAST(r.held_pods AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS pod_total,
    coalesce((SELECT r.cpu_total + CAST(r.held_cpu_millis AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.cpu_total + CAST(r.held_cpu_millis AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS cpu_total,
    coalesce((SELECT r.memory_total + CAST(r.held_memory_bytes AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.memory_total + CAST(r.held_memory_bytes AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS memory_total,
    coalesce((SELECT r.gpu_total + CAST(r.held_gpus AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.gpu_total + CAST(r.held_gpus AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS gpu_total
  FROM (SELECT t.cluster_id, max(s.from_at, coalesce(n.from_at, s.from_at)) AS from_at, min(s.to_at, coalesce(n.to_at, s.to_at)) AS to_at, t.namespace, n.labels, n.annotations
    FROM (WITH RECURSIVE d AS (SELECT c.id AS cluster_id, coalesce(c.sealed_at, (SELECT e.observed_at FROM kt_log e WHERE e.id = (c.id << 40) + 1 AND e.cluster_id = c.id) / 86400000 * 86400000) AS from_at, max(c.observed_at, coalesce((SELECT max(s.synced_at) FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = c.id), 0)) AS to_at FROM kt_clusters c
      UNION ALL SELECT cluster_id, (from_at / 86400000 + 1) * 86400000, to_at FROM d WHERE (from_at / 86400000 + 1) * 86400000 < to_at)
    SELECT cluster_id, from_at, min((from_at / 86400000 + 1) * 86400000, to_at) AS to_at FROM d WHERE from_at < to_at) s
    JOIN (SELECT t.cluster_id, t.namespace FROM kt_versions t WHERE t.resource = 'pods' AND TRUE
      UNION SELECT id, '' FROM kt_clusters) t ON t.cluster_id = s.cluster_id
    LEFT JOIN (SELECT cluster_id, name, labels, annotations,
      CASE WHEN lag(since_at) OVER w IS NOT NULL THEN since_at END AS from_at, lead(since_at) OVER w AS to_at
    FROM (SELECT cluster_id, name, since_id, since_at, labels, annotations FROM kt_namespaces
      UNION ALL SELECT cluster_id, name, since_id, since_at, labels, annotations FROM kt_namespaces_past) v
    WINDOW w AS (PARTITION BY cluster_id, name ORDER BY since_id)) n ON n.cluster_id = t.cluster_id AND n.name = t.namespace) p
  WHERE p.from_at < p.to_at) u) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.namespace <> '' AND t.pod_total > 0;

CREATE VIEW applications AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.revision,
  t.status,
  t.chart,
  t.chart_version,
  t.app_version,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  t.chart_keywords,
  t.chart_sources,
  t.chart_maintainers,
  t.driver,
  t.partial,
  n.display_name AS display_name,
  n.description AS description
FROM (SELECT a.*, row_number() OVER (PARTITION BY cluster_id, namespace, name
    ORDER BY partial, revision DESC, driver DESC, updated_at DESC NULLS LAST) AS recency FROM (
    SELECT cluster_id, namespace, driver, 0 AS partial, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers FROM (SELECT cluster_id, namespace, 'secret' AS driver, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers FROM kt_secret_releases r
    UNION ALL SELECT cluster_id, namespace, 'configmap' AS driver, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers FROM kt_configmap_releases r) r
    UNION ALL SELECT cluster_id, namespace, NULL, 1, helm_release, NULL, 'unknown', max(helm_chart), max(helm_chart_version), NULL, NULL, min(created_at), NULL, NULL, NULL, NULL, NULL, NULL FROM (
      SELECT cluster_id, namespace, helm_release, helm_chart, helm_chart_version, created_at FROM kt_deployments w WHERE helm_release IS NOT NULL
      UNION ALL SELECT cluster_id, namespace, helm_release, helm_chart, helm_chart_version, created_at FROM kt_statefulsets w WHERE helm_release IS NOT NULL
      UNION ALL SELECT cluster_id, namespace, helm_release, helm_chart, helm_chart_version, created_at FROM kt_daemonsets w WHERE helm_release IS NOT NULL
      UNION ALL SELECT cluster_id, namespace, helm_release, helm_chart, helm_chart_version, created_at FROM kt_cronjobs w WHERE helm_release IS NOT NULL
      UNION ALL SELECT cluster_id, namespace, helm_release, helm_chart, helm_chart_version, created_at FROM kt_services w WHERE helm_release IS NOT NULL) o
    WHERE NOT (('secrets', o.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing') OR ('secrets', o.cluster_id, o.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing')) GROUP BY cluster_id, namespace, helm_release) a) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  LEFT JOIN kt_application_names n ON n.cluster_id = c.id AND n.namespace = t.namespace AND n.name = t.name
WHERE t.recency = 1;

CREATE VIEW application_revisions AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.revision,
  t.status,
  t.chart,
  t.chart_version,
  t.app_version,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.updated_at / 1000, 'unixepoch') AS updated_at,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  t.chart_keywords,
  t.chart_sources,
  t.chart_maintainers,
  t.driver
FROM (SELECT cluster_id, namespace, 'secret' AS driver, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers FROM kt_secret_releases r
    UNION ALL SELECT cluster_id, namespace, 'configmap' AS driver, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers FROM kt_configmap_releases r) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW application_objects AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name AS application,
  t.revision,
  e.value ->> 'apiVersion' AS api_version,
  e.value ->> 'kind' AS kind,
  e.value ->> 'namespace' AS object_namespace,
  e.value ->> 'name' AS name
FROM (SELECT cluster_id, namespace, 'secret' AS driver, name, revision, objects FROM kt_secret_releases r
    UNION ALL SELECT cluster_id, namespace, 'configmap' AS driver, name, revision, objects FROM kt_configmap_releases r) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  CROSS JOIN json_each(t.objects) AS e;

CREATE VIEW capacity AS SELECT
  c.name AS cluster,
  t.node_group,
  t.nodes,
  t.schedulable_nodes,
  t.pods,
  t.pods_allocatable,
  t.cpu_allocatable_millis,
  t.cpu_request_millis,
  round(1000.0 * t.cpu_request_millis / NULLIF(t.cpu_allocatable_millis, 0)) / 10 AS cpu_percent,
  t.cpu_free_millis,
  t.cpu_limit_millis,
  t.memory_allocatable_bytes,
  t.memory_request_bytes,
  round(1000.0 * t.memory_request_bytes / NULLIF(t.memory_allocatable_bytes, 0)) / 10 AS memory_percent,
  t.memory_free_bytes,
  t.memory_limit_bytes,
  t.gpu_allocatable,
  t.gpu_request
FROM (SELECT cluster_id AS cluster_id, CAST(NULL AS TEXT) AS node_group, count(*) AS nodes, sum(schedulable) AS schedulable_nodes,
    sum(cpu_allocatable_millis) AS cpu_allocatable_millis, sum(memory_allocatable_bytes) AS memory_allocatable_bytes, sum(gpu_allocatable) AS gpu_allocatable, sum(pods_allocatable) AS pods_allocatable, sum(cpu_request_millis) AS cpu_request_millis, sum(memory_request_bytes) AS memory_request_bytes, sum(cpu_limit_millis) AS cpu_limit_millis, sum(memory_limit_bytes) AS memory_limit_bytes, sum(gpu_request) AS gpu_request, sum(pods) AS pods, sum(cpu_free_millis) AS cpu_free_millis, sum(memory_free_bytes) AS memory_free_bytes
  FROM (SELECT n.cluster_id, n.name, n.status, n.pool, n.zone, n.instance_type, n.ready * (1 - n.unschedulable) AS schedulable,
    coalesce(p.pods, 0) AS pods, coalesce(n.cpu_allocatable_millis, 0) AS cpu_allocatable_millis, coalesce(n.memory_allocatable_bytes, 0) AS memory_allocatable_bytes, coalesce(n.gpu_allocatable, 0) AS gpu_allocatable, coalesce(n.pods_allocatable, 0) AS pods_allocatable,
    coalesce(p.cpu_request_millis, 0) AS cpu_request_millis, coalesce(p.memory_request_bytes, 0) AS memory_request_bytes, coalesce(p.cpu_limit_millis, 0) AS cpu_limit_millis, coalesce(p.memory_limit_bytes, 0) AS memory_limit_bytes, coalesce(p.gpu_request, 0) AS gpu_request,
    n.ready * (1 - n.unschedulable) * max(coalesce(n.cpu_allocatable_millis, 0) - coalesce(p.cpu_request_millis, 0), 0) AS cpu_free_millis,
    n.ready * (1 - n.unschedulable) * max(coalesce(n.memory_allocatable_bytes, 0) - coalesce(p.memory_request_bytes, 0), 0) AS memory_free_bytes
  FROM kt_nodes n
  LEFT JOIN (SELECT cluster_id, node, sum(n) AS pods, sum(cpu_request_millis) AS cpu_request_millis, sum(memory_request_bytes) AS memory_request_bytes, sum(cpu_limit_millis) AS cpu_limit_millis, sum(memory_limit_bytes) AS memory_limit_bytes, sum(gpu_request) AS gpu_request
    FROM kt_pods_by_node p WHERE coalesce(phase, '') NOT IN ('Succeeded', 'Failed') GROUP BY 1, 2) p ON p.cluster_id = n.cluster_id AND p.node = n.name) t GROUP BY 1, 2) t
  LEFT JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW node_capacity AS SELECT
  c.name AS cluster,
  t.name AS node,
  t.status,
  t.pool,
  t.zone,
  t.instance_type,
  t.pods,
  t.pods_allocatable,
  t.cpu_allocatable_millis,
  t.cpu_request_millis,
  round(1000.0 * t.cpu_request_millis / NULLIF(t.cpu_allocatable_millis, 0)) / 10 AS cpu_percent,
  t.cpu_free_millis,
  t.cpu_limit_millis,
  t.memory_allocatable_bytes,
  t.memory_request_bytes,
  round(1000.0 * t.memory_request_bytes / NULLIF(t.memory_allocatable_bytes, 0)) / 10 AS memory_percent,
  t.memory_free_bytes,
  t.memory_limit_bytes,
  t.gpu_allocatable,
  t.gpu_request
FROM (SELECT n.cluster_id, n.name, n.status, n.pool, n.zone, n.instance_type, n.ready * (1 - n.unschedulable) AS schedulable,
    coalesce(p.pods, 0) AS pods, coalesce(n.cpu_allocatable_millis, 0) AS cpu_allocatable_millis, coalesce(n.memory_allocatable_bytes, 0) AS memory_allocatable_bytes, coalesce(n.gpu_allocatable, 0) AS gpu_allocatable, coalesce(n.pods_allocatable, 0) AS pods_allocatable,
    coalesce(p.cpu_request_millis, 0) AS cpu_request_millis, coalesce(p.memory_request_bytes, 0) AS memory_request_bytes, coalesce(p.cpu_limit_millis, 0) AS cpu_limit_millis, coalesce(p.memory_limit_bytes, 0) AS memory_limit_bytes, coalesce(p.gpu_request, 0) AS gpu_request,
    n.ready * (1 - n.unschedulable) * max(coalesce(n.cpu_allocatable_millis, 0) - coalesce(p.cpu_request_millis, 0), 0) AS cpu_free_millis,
    n.ready * (1 - n.unschedulable) * max(coalesce(n.memory_allocatable_bytes, 0) - coalesce(p.memory_request_bytes, 0), 0) AS memory_free_bytes
  FROM kt_nodes n
  LEFT JOIN (SELECT cluster_id, node, sum(n) AS pods, sum(cpu_request_millis) AS cpu_request_millis, sum(memory_request_bytes) AS memory_request_bytes, sum(cpu_limit_millis) AS cpu_limit_millis, sum(memory_limit_bytes) AS memory_limit_bytes, sum(gpu_request) AS gpu_request
    FROM kt_pods_by_node p WHERE coalesce(phase, '') NOT IN ('Succeeded', 'Failed') GROUP BY 1, 2) p ON p.cluster_id = n.cluster_id AND p.node = n.name) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW quota_usage AS SELECT
  c.name AS cluster,
  t.namespace,
  t.quota,
  t.key AS resource,
  CASE WHEN t.hard % 1000 = 0 THEN t.hard / 1000 ELSE t.hard / 1000.0 END AS hard,
  CASE WHEN t.used % 1000 = 0 THEN t.used / 1000 ELSE t.used / 1000.0 END AS used,
  CASE WHEN (CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) % 1000 = 0 THEN (CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) / 1000 ELSE (CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) / 1000.0 END AS left,
  CASE WHEN t.hard = 0 AND t.used > 0 THEN 100 ELSE round(1000.0 * t.used / NULLIF(t.hard, 0)) / 10 END AS percent,
  t.scopes,
  CASE WHEN t.reported_used % 1000 = 0 THEN t.reported_used / 1000 ELSE t.reported_used / 1000.0 END AS reported_used
FROM (WITH pod_groups AS (SELECT cluster_id, namespace, coalesce(quota_scopes, 0) AS scopes, json_array(coalesce(priority_class, '')) AS classes, quota_extras,
    coalesce(phase, '') NOT IN ('Succeeded', 'Failed') AND (quota_ends_at IS NULL OR quota_ends_at >= (SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER))) AS is_active, sum(n) AS n,
    sum(cpu_request_millis) AS cpu_request, sum(cpu_limit_millis) AS cpu_limit,
    sum(memory_request_bytes) AS memory_request, sum(memory_limit_bytes) AS memory_limit
    FROM kt_pods_by_namespace p GROUP BY cluster_id, namespace, quota_scopes, priority_class, quota_extras, 6),
  claim_groups AS (SELECT * FROM kt_claims_by_class t),
  service_groups AS (SELECT * FROM kt_services_by_type t),
  measures (cluster_id, namespace, counts, measure, scopes, classes, units, thousandths) AS (
    SELECT cluster_id, namespace, 'pods', 'count/pods', scopes, classes, n, 0 FROM pod_groups
    UNION ALL SELECT cluster_id, namespace, 'pods', 'pods', scopes, classes, n, 0 FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'requests.cpu', scopes, classes, 0, cpu_request FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'limits.cpu', scopes, classes, 0, cpu_limit FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'requests.memory', scopes, classes, memory_request, 0 FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'limits.memory', scopes, classes, memory_limit, 0 FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', extra.value ->> 0, scopes, classes, n * CAST(extra.value ->> 1 AS BIGINT), n * CAST(extra.value ->> 2 AS BIGINT) FROM pod_groups CROSS JOIN json_each(quota_extras) AS extra WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'count/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.nodeports', 0, NULL, node_ports, 0 FROM service_groups WHERE node_ports > 0
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.loadbalancers', 0, NULL, n, 0 FROM service_groups WHERE type = 'LoadBalancer'
    UNION ALL SELECT cluster_id, namespace, resource, 'count/' || resource, 0, NULL, n, 0 FROM (SELECT cluster_id, namespace, n, resource FROM kt_totals WHERE resource IN (SELECT counts FROM kt_quota_limits) AND resource NOT IN ('pods', 'persistentvolumeclaims')) t)
  SELECT q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.scopes, CAST(q.hard AS NUMERIC) AS hard,
    CAST(max(q.reported_used) AS NUMERIC) AS reported_used,
    CASE WHEN ((q.counts, q.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing') OR (q.counts, q.cluster_id, q.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing')) THEN CAST(coalesce(sum(m.units), 0) AS NUMERIC) * 1000 + coalesce(sum(m.thousandths), 0) END AS used
  FROM (SELECT * FROM kt_quota_limits q) q LEFT JOIN measures m
    ON m.cluster_id = q.cluster_id AND m.namespace = q.namespace AND m.measure = q.measure
    AND (m.scopes & q.required_scopes) = q.required_scopes AND (m.scopes & q.excluded_scopes) = 0
    AND (q.class_tests IS NULL OR NOT EXISTS (SELECT 1 FROM json_each(q.class_tests) AS test WHERE NOT EXISTS (
      SELECT 1 FROM json_each(coalesce(m.classes, '[""]')) AS class WHERE (instr(test.value ->> 1, ',' || class.value || ',') > 0) = (test.value ->> 0 = 'in'))))
  GROUP BY q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.counts, q.scopes, q.hard) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW quota_headroom AS SELECT
  c.name AS cluster,
  t.namespace,
  t.measure AS resource,
  t.quota,
  CASE WHEN t.hard % 1000 = 0 THEN t.hard / 1000 ELSE t.hard / 1000.0 END AS hard,
  CASE WHEN t.used % 1000 = 0 THEN t.used / 1000 ELSE t.used / 1000.0 END AS used,
  CASE WHEN (CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) % 1000 = 0 THEN (CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) / 1000 ELSE (CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) / 1000.0 END AS left,
  CASE WHEN t.hard = 0 AND t.used > 0 THEN 100 ELSE round(1000.0 * t.used / NULLIF(t.hard, 0)) / 10 END AS percent,
  t.scopes,
  t.highest_percent
FROM (SELECT t.*, row_number() OVER w AS place, max(CASE WHEN t.hard = 0 AND t.used > 0 THEN 100 ELSE round(1000.0 * t.used / NULLIF(t.hard, 0)) / 10 END) OVER w AS highest_percent
  FROM (WITH pod_groups AS (SELECT cluster_id, namespace, coalesce(quota_scopes, 0) AS scopes, json_array(coalesce(priority_class, '')) AS classes, quota_extras,
    coalesce(phase, '') NOT IN ('Succeeded', 'Failed') AND (quota_ends_at IS NULL OR quota_ends_at >= (SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER))) AS is_active, sum(n) AS n,
    sum(cpu_request_millis) AS cpu_request, sum(cpu_limit_millis) AS cpu_limit,
    sum(memory_request_bytes) AS memory_request, sum(memory_limit_bytes) AS memory_limit
    FROM kt_pods_by_namespace p GROUP BY cluster_id, namespace, quota_scopes, priority_class, quota_extras, 6),
  claim_groups AS (SELECT * FROM kt_claims_by_class t),
  service_groups AS (SELECT * FROM kt_services_by_type t),
  measures (cluster_id, namespace, counts, measure, scopes, classes, units, thousandths) AS (
    SELECT cluster_id, namespace, 'pods', 'count/pods', scopes, classes, n, 0 FROM pod_groups
    UNION ALL SELECT cluster_id, namespace, 'pods', 'pods', scopes, classes, n, 0 FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'requests.cpu', scopes, classes, 0, cpu_request FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'limits.cpu', scopes, classes, 0, cpu_limit FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'requests.memory', scopes, classes, memory_request, 0 FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', 'limits.memory', scopes, classes, memory_limit, 0 FROM pod_groups WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'pods', extra.value ->> 0, scopes, classes, n * CAST(extra.value ->> 1 AS BIGINT), n * CAST(extra.value ->> 2 AS BIGINT) FROM pod_groups CROSS JOIN json_each(quota_extras) AS extra WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'count/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.nodeports', 0, NULL, node_ports, 0 FROM service_groups WHERE node_ports > 0
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.loadbalancers', 0, NULL, n, 0 FROM service_groups WHERE type = 'LoadBalancer'
    UNION ALL SELECT cluster_id, namespace, resource, 'count/' || resource, 0, NULL, n, 0 FROM (SELECT cluster_id, namespace, n, resource FROM kt_totals WHERE resource IN (SELECT counts FROM kt_quota_limits) AND resource NOT IN ('pods', 'persistentvolumeclaims')) t)
  SELECT q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.scopes, CAST(q.hard AS NUMERIC) AS hard,
    CAST(max(q.reported_used) AS NUMERIC) AS reported_used,
    CASE WHEN ((q.counts, q.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing') OR (q.counts, q.cluster_id, q.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing')) THEN CAST(coalesce(sum(m.units), 0) AS NUMERIC) * 1000 + coalesce(sum(m.thousandths), 0) END AS used
  FROM (SELECT * FROM kt_quota_limits q) q LEFT JOIN measures m
    ON m.cluster_id = q.cluster_id AND m.namespace = q.namespace AND m.measure = q.measure
    AND (m.scopes & q.required_scopes) = q.required_scopes AND (m.scopes & q.excluded_scopes) = 0
    AND (q.class_tests IS NULL OR NOT EXISTS (SELECT 1 FROM json_each(q.class_tests) AS test WHERE NOT EXISTS (
      SELECT 1 FROM json_each(coalesce(m.classes, '[""]')) AS class WHERE (instr(test.value ->> 1, ',' || class.value || ',') > 0) = (test.value ->> 0 = 'in'))))
  GROUP BY q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.counts, q.scopes, q.hard) t
  WINDOW w AS (PARTITION BY cluster_id, namespace, measure ORDER BY hard - used NULLS LAST, hard NULLS LAST, quota
    ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.place = 1;

CREATE VIEW images AS SELECT
  c.name AS cluster,
  t.image,
  t.containers,
  t.workloads,
  t.namespaces,
  t.registry,
  t.repository,
  t.tag
FROM (SELECT cluster_id, image, max(image_registry) AS registry, max(image_repository) AS repository,
    max(image_tag) AS tag, count(DISTINCT namespace) AS namespaces, sum(n) AS containers, sum(workloads) AS workloads
  FROM (SELECT cluster_id, namespace, image, image_registry, image_repository, image_tag, n, 0 AS workloads
    FROM kt_containers_by_image t
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_deployments w CROSS JOIN json_each(w.images) AS e
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_statefulsets w CROSS JOIN json_each(w.images) AS e
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_daemonsets w CROSS JOIN json_each(w.images) AS e
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_cronjobs w CROSS JOIN json_each(w.images) AS e) t
  WHERE image IS NOT NULL GROUP BY 1, 2) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW image_runs AS SELECT
  c.name AS cluster,
  t.image,
  t.namespace,
  t.workload_kind,
  t.workload_name,
  strftime('%Y-%m-%dT%H:%M:%fZ', max(t.first_at, c.horizon_at) / 1000.0, 'unixepoch') AS first_seen_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', CASE WHEN t.containers = 0 THEN t.last_at END / 1000.0, 'unixepoch') AS last_seen_at,
  t.containers,
  t.past_containers
FROM (SELECT cluster_id, namespace, image, NULL AS workload_kind, NULL AS workload_name,
    min(since_at) AS first_at, max(until_at) AS last_at, sum(n) AS containers, count(until_at) AS past_containers
  FROM (SELECT namespace, image, cluster_id, since_at, until_at, 0 AS n FROM (SELECT * FROM kt_containers_past t WHERE TRUE) t
    UNION ALL SELECT namespace, image, cluster_id, NULL, NULL, n FROM kt_containers_by_image t
    UNION ALL SELECT t.*, NULL, 0 FROM (SELECT DISTINCT namespace, image, cluster_id, since_at FROM kt_containers t) t) t
  WHERE image IS NOT NULL GROUP BY namespace, image, cluster_id) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW crash_loops AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name AS pod,
  CASE WHEN t.last_termination_reason = 'OOMKilled' THEN 'oom_killed' WHEN t.status IN ('CrashLoopBackOff', 'Init:CrashLoopBackOff') THEN 'crash_loop' ELSE 'restarting' END AS problem,
  t.status,
  t.restarts,
  t.last_termination_reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.last_terminated_at / 1000, 'unixepoch') AS last_terminated_at,
  t.memory_limit_bytes,
  t.workload_kind,
  t.workload_name,
  t.node
FROM kt_pods t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.status IN ('CrashLoopBackOff', 'Init:CrashLoopBackOff') OR t.last_terminated_at >= ((SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)) + -3600000) AND (t.last_termination_reason = 'OOMKilled' OR t.restarts >= 3);

CREATE VIEW pending_pods AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name AS pod,
  coalesce(t.pending_reason, t.status) AS reason,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at,
  ((SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)) - t.created_at) / 1000 AS waiting_seconds,
  t.cpu_request_millis,
  t.memory_request_bytes,
  t.gpu_request,
  t.priority_class,
  t.workload_kind,
  t.workload_name,
  t.node
FROM kt_pods t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.phase = 'Pending';

CREATE VIEW stuck_rollouts AS SELECT
  c.name AS cluster,
  t.namespace,
  t.kind,
  t.name,
  coalesce(t.verdict, t.shortfall) AS reason,
  t.desired,
  t.up_to_date,
  t.available,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.changed_at / 1000, 'unixepoch') AS changed_at,
  t.images
FROM (SELECT cluster_id, namespace, 'Deployment' AS kind, name, desired, up_to_date, available, images, stuck_reason AS verdict,
      CASE WHEN since_id = id THEN updated_at ELSE since_at END AS changed_at,
      CASE WHEN observed_generation < generation THEN 'NotObserved' WHEN paused = 1 AND up_to_date < desired THEN 'Paused' WHEN up_to_date < desired AND coalesce(strategy, '') <> 'OnDelete' THEN 'Outdated' WHEN replicas > desired THEN 'Outdated'
        WHEN available < desired THEN 'Unavailable' END AS shortfall
    FROM kt_deployments w
    UNION ALL SELECT cluster_id, namespace, 'StatefulSet' AS kind, name, desired, up_to_date, available, images, NULL AS verdict,
      CASE WHEN since_id = id THEN updated_at ELSE since_at END AS changed_at,
      CASE WHEN observed_generation < generation THEN 'NotObserved' WHEN up_to_date < desired AND coalesce(strategy, '') <> 'OnDelete' THEN 'Outdated'
        WHEN available < desired THEN 'Unavailable' END AS shortfall
    FROM kt_statefulsets w
    UNION ALL SELECT cluster_id, namespace, 'DaemonSet' AS kind, name, desired, up_to_date, available, images, NULL AS verdict,
      CASE WHEN since_id = id THEN updated_at ELSE since_at END AS changed_at,
      CASE WHEN observed_generation < generation THEN 'NotObserved' WHEN up_to_date < desired AND coalesce(strategy, '') <> 'OnDelete' THEN 'Outdated'
        WHEN available < desired THEN 'Unavailable' END AS shortfall
    FROM kt_daemonsets w) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.verdict IS NOT NULL OR t.shortfall IS NOT NULL AND t.changed_at < ((SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)) + -600000);

CREATE VIEW unused_storage AS SELECT
  c.name AS cluster,
  t.kind,
  t.namespace,
  t.name,
  t.reason,
  t.size_bytes,
  t.storage_class,
  t.named_by,
  strftime('%Y-%m-%dT%H:%M:%SZ', t.created_at / 1000, 'unixepoch') AS created_at
FROM (SELECT v.cluster_id, 'PersistentVolumeClaim' AS kind, v.namespace, v.name, 'unmounted' AS reason,
    coalesce(v.capacity_bytes, v.request_bytes) AS size_bytes, v.storage_class, u.named_by, v.created_at
  FROM kt_persistentvolumeclaims v LEFT JOIN (
    SELECT cluster_id, namespace, e.value AS claim, max(mounted) AS mounted, min(named_by) AS named_by FROM (
      SELECT cluster_id, namespace, claims, 1 AS mounted, NULL AS named_by
      FROM kt_pods p WHERE claims IS NOT NULL AND coalesce(phase, '') NOT IN ('Succeeded', 'Failed')
      UNION ALL SELECT cluster_id, namespace, claims, 0, 'deployments/' || name FROM kt_deployments w WHERE claims IS NOT NULL
      UNION ALL SELECT cluster_id, namespace, claims, 0, 'statefulsets/' || name FROM kt_statefulsets w WHERE claims IS NOT NULL
      UNION ALL SELECT cluster_id, namespace, claims, 0, 'daemonsets/' || name FROM kt_daemonsets w WHERE claims IS NOT NULL
      UNION ALL SELECT cluster_id, namespace, claims, 0, 'cronjobs/' || name FROM kt_cronjobs w WHERE claims IS NOT NULL
    ) u CROSS JOIN json_each(u.claims) AS e GROUP BY 1, 2, 3
  ) u ON u.cluster_id = v.cluster_id AND u.namespace = v.namespace AND u.claim = v.name
  WHERE v.status = 'bound' AND coalesce(u.mounted, 0) = 0 AND (('pods', v.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing') OR ('pods', v.cluster_id, v.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing'))
  UNION ALL SELECT cluster_id, 'PersistentVolume', claim_namespace, name, status, capacity_bytes, storage_class, NULL, created_at
  FROM kt_persistentvolumes v WHERE status IN ('available', 'released', 'failed')) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW missing_resources AS SELECT
  c.name AS cluster,
  t.namespace,
  t.workload_kind,
  t.workload_name,
  t.pods,
  t.no_cpu_request,
  t.no_memory_request,
  t.no_cpu_limit,
  t.no_memory_limit
FROM (SELECT cluster_id, namespace, coalesce(workload_kind, 'Pod') AS workload_kind,
    coalesce(workload_name, name) AS workload_name, count(*) AS pods,
    sum(unset_resources & 1) AS no_cpu_request, sum((unset_resources >> 1) & 1) AS no_memory_request,
    sum((unset_resources >> 2) & 1) AS no_cpu_limit, sum((unset_resources >> 3) & 1) AS no_memory_limit
  FROM kt_pods t WHERE unset_resources IS NOT NULL AND coalesce(phase, '') NOT IN ('Succeeded', 'Failed') GROUP BY 4, 2, 3, 1) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW upgrade_readiness AS SELECT
  c.name AS cluster,
  t.severity,
  t.finding,
  t.kind,
  t.namespace,
  t.name,
  t.detail
FROM (SELECT cluster_id, 'blocker' AS severity, 'kubelet_too_old' AS finding, 'Node' AS kind, namespace, name,
      kubelet_version AS detail FROM (SELECT cluster_id, name, ready, kubelet_version, kubelet_minor, CAST(NULL AS TEXT) AS namespace,
      max(kubelet_minor) OVER (PARTITION BY cluster_id) AS newest FROM kt_nodes n) t WHERE kubelet_minor + 3 < coalesce(NULL, newest + 1)
    UNION ALL SELECT cluster_id, 'blocker' AS severity, 'budget_blocks_drain' AS finding, 'PodDisruptionBudget' AS kind, namespace, name,
      current_healthy || ' healthy, ' || desired_healthy || ' needed' AS detail FROM kt_poddisruptionbudgets t WHERE disruptions_allowed = 0 AND expected_pods > 0
    UNION ALL SELECT cluster_id, 'warning' AS severity, 'kubelet_behind' AS finding, 'Node' AS kind, namespace, name,
      kubelet_version AS detail FROM (SELECT cluster_id, name, ready, kubelet_version, kubelet_minor, CAST(NULL AS TEXT) AS namespace,
      max(kubelet_minor) OVER (PARTITION BY cluster_id) AS newest FROM kt_nodes n) t WHERE kubelet_minor < newest AND NOT kubelet_minor + 3 < coalesce(NULL, newest + 1)
    UNION ALL SELECT cluster_id, 'warning' AS severity, 'node_not_ready' AS finding, 'Node' AS kind, namespace, name,
      NULL AS detail FROM (SELECT cluster_id, name, ready, kubelet_version, kubelet_minor, CAST(NULL AS TEXT) AS namespace,
      max(kubelet_minor) OVER (PARTITION BY cluster_id) AS newest FROM kt_nodes n) t WHERE ready = 0
    UNION ALL SELECT cluster_id, 'warning' AS severity, 'pod_without_owner' AS finding, 'Pod' AS kind, namespace, name,
      node AS detail FROM kt_pods t WHERE owner_kind IS NULL AND node IS NOT NULL AND coalesce(phase, '') NOT IN ('Succeeded', 'Failed')
    UNION ALL SELECT cluster_id, 'warning' AS severity, 'single_replica' AS finding, 'Deployment' AS kind, namespace, name,
      NULL AS detail FROM kt_deployments t WHERE desired = 1
    UNION ALL SELECT cluster_id, 'warning' AS severity, 'single_replica' AS finding, 'StatefulSet' AS kind, namespace, name,
      NULL AS detail FROM kt_statefulsets t WHERE desired = 1) t
  JOIN kt_clusters c ON c.id = t.cluster_id;

CREATE VIEW chargeback AS SELECT
  c.name AS cluster,
  t.namespace,
  t.value,
  round((CAST(t.pod_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS pod_hours,
  round((CAST(t.cpu_total AS DOUBLE PRECISION) / 3600000000) * 1e6 + 1e-6) / 1e6 AS core_hours,
  round((CAST(t.memory_total AS DOUBLE PRECISION) / 3865470566400000) * 1e6 + 1e-6) / 1e6 AS gib_hours,
  round((CAST(t.gpu_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS gpu_hours,
  CAST(NULL AS DOUBLE PRECISION) AS cost,
  t.observed AS observed_percent,
  t.estimated
FROM (WITH b AS MATERIALIZED (SELECT c.id AS cluster_id, p.from_at, p.to_at, min(p.to_at, max(c.observed_at, coalesce((SELECT max(s.synced_at) FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = c.id), 0))) AS end_at,
      CASE WHEN p.from_at >= c.horizon_at THEN p.from_at ELSE min((c.horizon_at + 86400000 - 1) / 86400000 * 86400000, coalesce(c.sealed_at, 0)) END AS seam_at
    FROM kt_clusters c CROSS JOIN (SELECT ((SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)) + -2592000000) AS from_at, min(((SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)) + 0), (SELECT CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER))) AS to_at) p),
  u AS MATERIALIZED (SELECT cluster_id, namespace, labels, annotations, 0 AS estimated, observed_millis, pod_total, cpu_total, memory_total, gpu_total FROM (SELECT p.*, coalesce((SELECT CAST(max(max(o.synced - coalesce(o.missed, 0), 0)) AS BIGINT) FROM (SELECT max(min(s.synced_at, p.to_at) - max(s.first_synced_at, p.from_at), 0) AS synced, (SELECT sum(max(min(g.to_at, p.to_at) - max(g.from_at, p.from_at), 0)) FROM kt_gaps g
      WHERE g.resource = 'pods' AND g.to_at > p.from_at AND g.cluster_id = s.cluster_id AND g.namespace = s.namespace) AS missed
    FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = p.cluster_id AND s.first_synced_at IS NOT NULL
      AND s.state <> 'imported' AND (s.namespace IN ('', p.namespace) OR p.namespace = '')) o), 0) AS observed_millis,
    coalesce((SELECT r.pod_total + CAST(r.held_pods AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.pod_total + CAST(r.held_pods AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS pod_total,
    coalesce((SELECT r.cpu_total + CAST(r.held_cpu_millis AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.cpu_total + CAST(r.held_cpu_millis AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS cpu_total,
    coalesce((SELECT r.memory_total + CAST(r.held_memory_bytes AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.memory_total + CAST(r.held_memory_bytes AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS memory_total,
    coalesce((SELECT r.gpu_total + CAST(r.held_gpus AS DOUBLE PRECISION) * (p.to_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.to_at ORDER BY r.since_at DESC LIMIT 1), 0.0)
    - coalesce((SELECT r.gpu_total + CAST(r.held_gpus AS DOUBLE PRECISION) * (p.from_at - r.since_at) FROM kt_requests r WHERE r.namespace = p.namespace AND r.cluster_id = p.cluster_id AND r.since_at <= p.from_at ORDER BY r.since_at DESC LIMIT 1), 0.0) AS gpu_total
  FROM (SELECT t.cluster_id, max(s.from_at, coalesce(n.from_at, s.from_at)) AS from_at, min(s.to_at, coalesce(n.to_at, s.to_at)) AS to_at, t.namespace, n.labels, n.annotations
    FROM (SELECT cluster_id, seam_at AS from_at, end_at AS to_at FROM b) s
    JOIN (SELECT t.cluster_id, t.namespace FROM kt_versions t WHERE t.resource = 'pods' AND TRUE
      UNION SELECT id, '' FROM kt_clusters) t ON t.cluster_id = s.cluster_id
    LEFT JOIN (SELECT cluster_id, name, labels, annotations,
      CASE WHEN lag(since_at) OVER w IS NOT NULL THEN since_at END AS from_at, lead(since_at) OVER w AS to_at
    FROM (SELECT cluster_id, name, since_id, since_at, labels, annotations FROM kt_namespaces
      UNION ALL SELECT cluster_id, name, since_id, since_at, labels, annotations FROM kt_namespaces_past) v
    WINDOW w AS (PARTITION BY cluster_id, name ORDER BY since_id)) n ON n.cluster_id = t.cluster_id AND n.name = t.namespace) p
  WHERE p.from_at < p.to_at) u
  UNION ALL SELECT p.cluster_id, namespace, labels, annotations,
    CASE WHEN max(min(min(b.to_at, b.seam_at), p.to_at) - max(b.from_at, p.from_at), 0) < p.to_at - p.from_at THEN 1 ELSE 0 END,
    observed_millis * (CAST(max(min(min(b.to_at, b.seam_at), p.to_at) - max(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    pod_total * (CAST(max(min(min(b.to_at, b.seam_at), p.to_at) - max(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    cpu_total * (CAST(max(min(min(b.to_at, b.seam_at), p.to_at) - max(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    memory_total * (CAST(max(min(min(b.to_at, b.seam_at), p.to_at) - max(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    gpu_total * (CAST(max(min(min(b.to_at, b.seam_at), p.to_at) - max(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at))
  FROM b CROSS JOIN kt_sealed_usage p WHERE p.cluster_id = b.cluster_id AND p.from_at > b.from_at - 86400000
    AND p.from_at < b.seam_at AND max(min(min(b.to_at, b.seam_at), p.to_at) - max(b.from_at, p.from_at), 0) > 0)
  SELECT t.cluster_id, t.namespace, CAST(NULL AS TEXT) AS value, sum(t.pod_total) AS pod_total, sum(t.cpu_total) AS cpu_total, sum(t.memory_total) AS memory_total, sum(t.gpu_total) AS gpu_total, max(t.estimated) AS estimated, min(o.observed) AS observed
  FROM u t JOIN (SELECT b.cluster_id, round(1000.0 * CAST(sum(u.observed_millis) AS NUMERIC) / NULLIF(b.to_at - b.from_at, 0)) / 10 AS observed
    FROM b JOIN u ON u.cluster_id = b.cluster_id AND u.namespace = '' GROUP BY b.cluster_id, b.from_at, b.to_at) o
    ON o.cluster_id = t.cluster_id
  WHERE t.namespace <> '' AND t.pod_total > 0 AND TRUE GROUP BY 1, 2, 3) t
  LEFT JOIN kt_clusters c ON c.id = t.cluster_id;
