-- Drafted from src/store/schema by `UPDATE_GENERATED=1 cargo test --test generated`.

CREATE TABLE kt_store (
  generation BIGINT NOT NULL,
  last_cluster_id BIGINT,
  PRIMARY KEY (generation)
);

CREATE TABLE kt_tokens (
  name TEXT COLLATE "C" NOT NULL,
  digest TEXT COLLATE "C",
  created_at BIGINT,
  expires_at BIGINT,
  clusters TEXT COLLATE "C",
  namespaces TEXT COLLATE "C",
  PRIMARY KEY (name)
);

CREATE TABLE kt_actions (
  acted_at BIGINT,
  dry_run BIGINT,
  cluster TEXT COLLATE "C",
  actor TEXT COLLATE "C",
  capability TEXT COLLATE "C",
  verb TEXT COLLATE "C",
  object TEXT COLLATE "C",
  outcome TEXT COLLATE "C",
  message TEXT COLLATE "C"
);
CREATE INDEX kt_actions_acted_at ON kt_actions (acted_at);

CREATE TABLE kt_clusters (
  id BIGINT NOT NULL,
  name TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  identity TEXT COLLATE "C",
  source TEXT COLLATE "C",
  head BIGINT,
  observed_at BIGINT,
  horizon_at BIGINT,
  horizon_seq BIGINT,
  measured_seq BIGINT,
  history_bytes BIGINT,
  sealed_at BIGINT,
  epoch BIGINT,
  worker TEXT COLLATE "C",
  heartbeat_at BIGINT,
  revision BIGINT,
  PRIMARY KEY (id)
);
CREATE UNIQUE INDEX kt_clusters_name ON kt_clusters (name);

CREATE TABLE kt_workers (
  id BIGINT NOT NULL,
  host TEXT COLLATE "C",
  pid BIGINT,
  seen_at BIGINT,
  offers TEXT COLLATE "C",
  PRIMARY KEY (id)
);

CREATE TABLE kt_leases (
  cluster TEXT COLLATE "C" NOT NULL,
  worker BIGINT,
  PRIMARY KEY (cluster)
);

CREATE TABLE kt_streams (
  resource TEXT COLLATE "C" NOT NULL,
  cluster_id BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  state TEXT COLLATE "C",
  error TEXT COLLATE "C",
  position TEXT COLLATE "C",
  rules TEXT COLLATE "C",
  first_synced_at BIGINT,
  synced_at BIGINT,
  gap_reason TEXT COLLATE "C",
  audited_at BIGINT,
  drift BIGINT,
  PRIMARY KEY (resource, cluster_id, namespace)
);

CREATE TABLE kt_resources (
  resource TEXT COLLATE "C" NOT NULL,
  cluster_id BIGINT NOT NULL,
  definition TEXT COLLATE "C",
  PRIMARY KEY (resource, cluster_id)
);

CREATE TABLE kt_views (
  name TEXT COLLATE "C" NOT NULL,
  resource TEXT COLLATE "C",
  digest BIGINT,
  PRIMARY KEY (name)
);

CREATE TABLE kt_seen (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  stream TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);

CREATE TABLE kt_log (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  observed_at BIGINT,
  object_id BIGINT,
  depth BIGINT,
  body_bytes BIGINT,
  op TEXT COLLATE "C",
  resource TEXT COLLATE "C",
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  manager TEXT COLLATE "C",
  diff TEXT COMPRESSION lz4 COLLATE "C",
  body BYTEA,
  PRIMARY KEY (id, cluster_id)
);
ALTER TABLE kt_log ALTER diff SET STORAGE MAIN;
ALTER TABLE kt_log ALTER body SET STORAGE MAIN;
CREATE INDEX kt_log_object_id_id ON kt_log (object_id, id) WHERE op <> 'added';
CREATE INDEX kt_log_resource_name ON kt_log (resource, name) WHERE op = 'deleted';

CREATE TABLE kt_sealed_usage (
  cluster_id BIGINT NOT NULL,
  from_at BIGINT NOT NULL,
  to_at BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  observed_millis BIGINT,
  pod_total DOUBLE PRECISION,
  cpu_total DOUBLE PRECISION,
  memory_total DOUBLE PRECISION,
  gpu_total DOUBLE PRECISION,
  PRIMARY KEY (cluster_id, from_at, namespace)
);

CREATE TABLE kt_reactors (
  reactor TEXT COLLATE "C" NOT NULL,
  cluster_id BIGINT NOT NULL,
  epoch BIGINT,
  position TEXT COLLATE "C",
  error TEXT COLLATE "C",
  PRIMARY KEY (reactor, cluster_id)
);

CREATE TABLE kt_reactor_tasks (
  reactor TEXT COLLATE "C" NOT NULL,
  cluster_id BIGINT NOT NULL,
  subject TEXT COLLATE "C" NOT NULL,
  ordinal BIGINT NOT NULL,
  task TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  detail TEXT COLLATE "C",
  attempts BIGINT,
  error TEXT COLLATE "C",
  done_at BIGINT,
  PRIMARY KEY (reactor, cluster_id, subject, ordinal)
);

CREATE TABLE kt_objects (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  depth BIGINT,
  checksum BIGINT,
  resource TEXT COLLATE "C",
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  problem TEXT COLLATE "C",
  body TEXT COMPRESSION lz4 COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
ALTER TABLE kt_objects ALTER body SET STORAGE MAIN;
CREATE UNIQUE INDEX kt_objects_resource_namespace ON kt_objects (resource, namespace, name, cluster_id);
CREATE INDEX kt_objects_problem ON kt_objects (problem) WHERE problem IS NOT NULL;

CREATE TABLE kt_versions (
  resource TEXT COLLATE "C" NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  cluster_id BIGINT NOT NULL,
  seq BIGINT,
  PRIMARY KEY (resource, namespace, cluster_id)
);

CREATE TABLE kt_gaps (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  resource TEXT COLLATE "C",
  namespace TEXT COLLATE "C",
  from_at BIGINT,
  to_at BIGINT,
  reason TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_gaps_resource_to_at ON kt_gaps (resource, to_at);

CREATE TABLE kt_requests (
  namespace TEXT COLLATE "C" NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_at BIGINT NOT NULL,
  pods BIGINT,
  cpu_request_millis BIGINT,
  memory_request_bytes BIGINT,
  gpu_request BIGINT,
  held_pods BIGINT,
  held_cpu_millis BIGINT,
  held_memory_bytes BIGINT,
  held_gpus BIGINT,
  pod_total DOUBLE PRECISION,
  cpu_total DOUBLE PRECISION,
  memory_total DOUBLE PRECISION,
  gpu_total DOUBLE PRECISION,
  PRIMARY KEY (namespace, cluster_id, since_at)
);

CREATE TABLE kt_totals (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  resource TEXT COLLATE "C",
  namespace TEXT COLLATE "C",
  status TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_totals_resource_namespace ON kt_totals (resource, namespace);

CREATE TABLE kt_namespaces (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  workspace TEXT COLLATE "C",
  creator TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_namespaces_created_at_namespace ON kt_namespaces (created_at, namespace, name, cluster_id, label_bits, status, phase);

CREATE TABLE kt_namespaces_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  workspace TEXT COLLATE "C",
  creator TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_namespaces_past_until_at ON kt_namespaces_past (until_at);

CREATE TABLE kt_nodes (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready BIGINT,
  unschedulable BIGINT,
  problems TEXT COLLATE "C",
  roles TEXT COLLATE "C",
  kubelet_version TEXT COLLATE "C",
  kubelet_minor BIGINT,
  taints TEXT COLLATE "C",
  region TEXT COLLATE "C",
  zone TEXT COLLATE "C",
  pool TEXT COLLATE "C",
  instance_type TEXT COLLATE "C",
  internal_ip TEXT COLLATE "C",
  external_ip TEXT COLLATE "C",
  pod_cidr TEXT COLLATE "C",
  os_image TEXT COLLATE "C",
  kernel_version TEXT COLLATE "C",
  container_runtime TEXT COLLATE "C",
  architecture TEXT COLLATE "C",
  cpu_capacity_millis BIGINT,
  memory_capacity_bytes BIGINT,
  cpu_allocatable_millis BIGINT,
  memory_allocatable_bytes BIGINT,
  pods_allocatable BIGINT,
  gpu_allocatable BIGINT,
  allocatable TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_nodes_created_at_namespace ON kt_nodes (created_at, namespace, name, cluster_id, label_bits, status);

CREATE TABLE kt_nodes_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready BIGINT,
  unschedulable BIGINT,
  problems TEXT COLLATE "C",
  roles TEXT COLLATE "C",
  kubelet_version TEXT COLLATE "C",
  kubelet_minor BIGINT,
  taints TEXT COLLATE "C",
  region TEXT COLLATE "C",
  zone TEXT COLLATE "C",
  pool TEXT COLLATE "C",
  instance_type TEXT COLLATE "C",
  internal_ip TEXT COLLATE "C",
  external_ip TEXT COLLATE "C",
  pod_cidr TEXT COLLATE "C",
  os_image TEXT COLLATE "C",
  kernel_version TEXT COLLATE "C",
  container_runtime TEXT COLLATE "C",
  architecture TEXT COLLATE "C",
  cpu_capacity_millis BIGINT,
  memory_capacity_bytes BIGINT,
  cpu_allocatable_millis BIGINT,
  memory_allocatable_bytes BIGINT,
  pods_allocatable BIGINT,
  gpu_allocatable BIGINT,
  allocatable TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_nodes_past_until_at ON kt_nodes_past (until_at);

CREATE TABLE kt_pods (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready_containers BIGINT,
  total_containers BIGINT,
  ready TEXT COLLATE "C",
  restarts BIGINT,
  phase TEXT COLLATE "C",
  node TEXT COLLATE "C",
  ip TEXT COLLATE "C",
  workload_kind TEXT COLLATE "C",
  workload_name TEXT COLLATE "C",
  cpu_request_millis BIGINT,
  memory_request_bytes BIGINT,
  cpu_limit_millis BIGINT,
  memory_limit_bytes BIGINT,
  gpu_request BIGINT,
  unbounded BIGINT,
  unset_resources BIGINT,
  quota_scopes BIGINT,
  quota_extras TEXT COLLATE "C",
  quota_ends_at BIGINT,
  qos TEXT COLLATE "C",
  priority_class TEXT COLLATE "C",
  service_account TEXT COLLATE "C",
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  started_at BIGINT,
  pending_reason TEXT COLLATE "C",
  last_termination_reason TEXT COLLATE "C",
  last_terminated_at BIGINT,
  name_stem TEXT COLLATE "C",
  name_suffix TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_pods_created_at_namespace ON kt_pods (created_at, namespace, name, cluster_id, label_bits, status, phase);
CREATE INDEX kt_pods_namespace_created_at ON kt_pods (namespace, created_at, label_bits);
CREATE INDEX kt_pods_namespace_owner_name ON kt_pods (namespace, owner_name);
CREATE INDEX kt_pods_node ON kt_pods (node);
CREATE INDEX kt_pods_label_bits ON kt_pods (label_bits);
CREATE INDEX kt_pods_name_suffix ON kt_pods (name_suffix);

CREATE TABLE kt_pods_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready_containers BIGINT,
  total_containers BIGINT,
  ready TEXT COLLATE "C",
  restarts BIGINT,
  phase TEXT COLLATE "C",
  node TEXT COLLATE "C",
  ip TEXT COLLATE "C",
  workload_kind TEXT COLLATE "C",
  workload_name TEXT COLLATE "C",
  cpu_request_millis BIGINT,
  memory_request_bytes BIGINT,
  cpu_limit_millis BIGINT,
  memory_limit_bytes BIGINT,
  gpu_request BIGINT,
  unbounded BIGINT,
  unset_resources BIGINT,
  quota_scopes BIGINT,
  quota_extras TEXT COLLATE "C",
  quota_ends_at BIGINT,
  qos TEXT COLLATE "C",
  priority_class TEXT COLLATE "C",
  service_account TEXT COLLATE "C",
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  started_at BIGINT,
  pending_reason TEXT COLLATE "C",
  last_termination_reason TEXT COLLATE "C",
  last_terminated_at BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_pods_past_until_at ON kt_pods_past (until_at);

CREATE TABLE kt_pods_by_status (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  phase TEXT COLLATE "C",
  status TEXT COLLATE "C",
  qos TEXT COLLATE "C",
  workload_kind TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);

CREATE TABLE kt_pods_by_namespace (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  cpu_request_millis NUMERIC,
  memory_request_bytes NUMERIC,
  cpu_limit_millis NUMERIC,
  memory_limit_bytes NUMERIC,
  gpu_request NUMERIC,
  namespace TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  status TEXT COLLATE "C",
  priority_class TEXT COLLATE "C",
  quota_scopes BIGINT,
  quota_extras TEXT COLLATE "C",
  quota_ends_at BIGINT,
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_pods_by_namespace_namespace ON kt_pods_by_namespace (namespace);

CREATE TABLE kt_pods_by_node (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  cpu_request_millis NUMERIC,
  memory_request_bytes NUMERIC,
  cpu_limit_millis NUMERIC,
  memory_limit_bytes NUMERIC,
  gpu_request NUMERIC,
  node TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);

CREATE TABLE kt_pods_by_labels (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  label_bits BIGINT,
  name_stem TEXT COLLATE "C",
  namespace TEXT COLLATE "C",
  display_name TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_pods_by_labels_namespace ON kt_pods_by_labels (namespace);

CREATE TABLE kt_pods_by_labels_and_status (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  label_bits BIGINT,
  name_stem TEXT COLLATE "C",
  namespace TEXT COLLATE "C",
  display_name TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  status TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_pods_by_labels_and_status_namespace ON kt_pods_by_labels_and_status (namespace);

CREATE TABLE kt_containers (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  pod TEXT COLLATE "C",
  name TEXT COLLATE "C",
  role TEXT COLLATE "C",
  image TEXT COLLATE "C",
  image_registry TEXT COLLATE "C",
  image_repository TEXT COLLATE "C",
  image_tag TEXT COLLATE "C",
  image_digest TEXT COLLATE "C",
  cpu_request_millis BIGINT,
  memory_request_bytes BIGINT,
  cpu_limit_millis BIGINT,
  memory_limit_bytes BIGINT,
  ready BIGINT,
  restarts BIGINT,
  state TEXT COLLATE "C",
  last_termination_reason TEXT COLLATE "C",
  last_exit_code BIGINT,
  running_digest TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id, ordinal)
);

CREATE TABLE kt_containers_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  pod TEXT COLLATE "C",
  name TEXT COLLATE "C",
  role TEXT COLLATE "C",
  image TEXT COLLATE "C",
  image_registry TEXT COLLATE "C",
  image_repository TEXT COLLATE "C",
  image_tag TEXT COLLATE "C",
  image_digest TEXT COLLATE "C",
  cpu_request_millis BIGINT,
  memory_request_bytes BIGINT,
  cpu_limit_millis BIGINT,
  memory_limit_bytes BIGINT
);
CREATE INDEX kt_containers_past_until_at ON kt_containers_past (until_at);

CREATE TABLE kt_containers_by_image (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  namespace TEXT COLLATE "C",
  image TEXT COLLATE "C",
  image_registry TEXT COLLATE "C",
  image_repository TEXT COLLATE "C",
  image_tag TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_containers_by_image_namespace ON kt_containers_by_image (namespace);

CREATE TABLE kt_deployments (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  up_to_date BIGINT,
  available BIGINT,
  generation BIGINT,
  observed_generation BIGINT,
  selector TEXT COLLATE "C",
  replicas BIGINT,
  pods_status TEXT COLLATE "C",
  revision BIGINT,
  paused BIGINT,
  strategy TEXT COLLATE "C",
  max_surge TEXT COLLATE "C",
  stuck_reason TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_deployments_created_at_namespace ON kt_deployments (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_deployments_namespace_created_at ON kt_deployments (namespace, created_at, label_bits);

CREATE TABLE kt_deployments_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  up_to_date BIGINT,
  available BIGINT,
  generation BIGINT,
  observed_generation BIGINT,
  selector TEXT COLLATE "C",
  replicas BIGINT,
  pods_status TEXT COLLATE "C",
  revision BIGINT,
  paused BIGINT,
  strategy TEXT COLLATE "C",
  max_surge TEXT COLLATE "C",
  stuck_reason TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_deployments_past_until_at ON kt_deployments_past (until_at);

CREATE TABLE kt_replicasets (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  replicas BIGINT,
  revision BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_replicasets_created_at_namespace ON kt_replicasets (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_replicasets_namespace_created_at ON kt_replicasets (namespace, created_at, label_bits);

CREATE TABLE kt_replicasets_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  replicas BIGINT,
  revision BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_replicasets_past_until_at ON kt_replicasets_past (until_at);

CREATE TABLE kt_statefulsets (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  up_to_date BIGINT,
  available BIGINT,
  generation BIGINT,
  observed_generation BIGINT,
  selector TEXT COLLATE "C",
  replicas BIGINT,
  strategy TEXT COLLATE "C",
  current_revision TEXT COLLATE "C",
  update_revision TEXT COLLATE "C",
  service TEXT COLLATE "C",
  claim_templates TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_statefulsets_created_at_namespace ON kt_statefulsets (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_statefulsets_namespace_created_at ON kt_statefulsets (namespace, created_at, label_bits);

CREATE TABLE kt_statefulsets_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  up_to_date BIGINT,
  available BIGINT,
  generation BIGINT,
  observed_generation BIGINT,
  selector TEXT COLLATE "C",
  replicas BIGINT,
  strategy TEXT COLLATE "C",
  current_revision TEXT COLLATE "C",
  update_revision TEXT COLLATE "C",
  service TEXT COLLATE "C",
  claim_templates TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_statefulsets_past_until_at ON kt_statefulsets_past (until_at);

CREATE TABLE kt_daemonsets (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  up_to_date BIGINT,
  available BIGINT,
  generation BIGINT,
  observed_generation BIGINT,
  selector TEXT COLLATE "C",
  misscheduled BIGINT,
  strategy TEXT COLLATE "C",
  node_selector TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_daemonsets_created_at_namespace ON kt_daemonsets (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_daemonsets_namespace_created_at ON kt_daemonsets (namespace, created_at, label_bits);

CREATE TABLE kt_daemonsets_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  up_to_date BIGINT,
  available BIGINT,
  generation BIGINT,
  observed_generation BIGINT,
  selector TEXT COLLATE "C",
  misscheduled BIGINT,
  strategy TEXT COLLATE "C",
  node_selector TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_daemonsets_past_until_at ON kt_daemonsets_past (until_at);

CREATE TABLE kt_jobs (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  active BIGINT,
  failed BIGINT,
  suspended BIGINT,
  started_at BIGINT,
  finished_at BIGINT,
  failure_reason TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_jobs_created_at_namespace ON kt_jobs (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_jobs_namespace_created_at ON kt_jobs (namespace, created_at, label_bits);

CREATE TABLE kt_jobs_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  active BIGINT,
  failed BIGINT,
  suspended BIGINT,
  started_at BIGINT,
  finished_at BIGINT,
  failure_reason TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_jobs_past_until_at ON kt_jobs_past (until_at);

CREATE TABLE kt_cronjobs (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  schedule TEXT COLLATE "C",
  time_zone TEXT COLLATE "C",
  suspended BIGINT,
  concurrency_policy TEXT COLLATE "C",
  active BIGINT,
  last_scheduled_at BIGINT,
  last_succeeded_at BIGINT,
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_cronjobs_created_at_namespace ON kt_cronjobs (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_cronjobs_namespace_created_at ON kt_cronjobs (namespace, created_at, label_bits);

CREATE TABLE kt_cronjobs_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  ready BIGINT,
  desired BIGINT,
  updated_at BIGINT,
  images TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  pod_cpu_request_millis BIGINT,
  pod_memory_request_bytes BIGINT,
  unbounded BIGINT,
  schedule TEXT COLLATE "C",
  time_zone TEXT COLLATE "C",
  suspended BIGINT,
  concurrency_policy TEXT COLLATE "C",
  active BIGINT,
  last_scheduled_at BIGINT,
  last_succeeded_at BIGINT,
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_cronjobs_past_until_at ON kt_cronjobs_past (until_at);

CREATE TABLE kt_services (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  type TEXT COLLATE "C",
  cluster_ip TEXT COLLATE "C",
  external_addresses TEXT COLLATE "C",
  ports TEXT COLLATE "C",
  node_ports BIGINT,
  selector TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_services_created_at_namespace ON kt_services (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_services_namespace_created_at ON kt_services (namespace, created_at, label_bits);

CREATE TABLE kt_services_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  type TEXT COLLATE "C",
  cluster_ip TEXT COLLATE "C",
  external_addresses TEXT COLLATE "C",
  ports TEXT COLLATE "C",
  node_ports BIGINT,
  selector TEXT COLLATE "C",
  helm_release TEXT COLLATE "C",
  helm_chart TEXT COLLATE "C",
  helm_chart_version TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_services_past_until_at ON kt_services_past (until_at);

CREATE TABLE kt_services_by_type (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  node_ports NUMERIC,
  namespace TEXT COLLATE "C",
  type TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_services_by_type_namespace ON kt_services_by_type (namespace);

CREATE TABLE kt_ingresses (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  ingress_class TEXT COLLATE "C",
  hosts TEXT COLLATE "C",
  addresses TEXT COLLATE "C",
  tls BIGINT,
  tls_secrets TEXT COLLATE "C",
  services TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_ingresses_created_at_namespace ON kt_ingresses (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_ingresses_namespace_created_at ON kt_ingresses (namespace, created_at, label_bits);

CREATE TABLE kt_ingresses_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  ingress_class TEXT COLLATE "C",
  hosts TEXT COLLATE "C",
  addresses TEXT COLLATE "C",
  tls BIGINT,
  tls_secrets TEXT COLLATE "C",
  services TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_ingresses_past_until_at ON kt_ingresses_past (until_at);

CREATE TABLE kt_persistentvolumes (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  capacity_bytes BIGINT,
  reclaim_policy TEXT COLLATE "C",
  claim_namespace TEXT COLLATE "C",
  claim TEXT COLLATE "C",
  storage_class TEXT COLLATE "C",
  access_modes TEXT COLLATE "C",
  volume_mode TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  phase_changed_at BIGINT,
  csi_driver TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_persistentvolumes_created_at_namespace ON kt_persistentvolumes (created_at, namespace, name, cluster_id, label_bits, status, phase);

CREATE TABLE kt_persistentvolumes_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  capacity_bytes BIGINT,
  reclaim_policy TEXT COLLATE "C",
  claim_namespace TEXT COLLATE "C",
  claim TEXT COLLATE "C",
  storage_class TEXT COLLATE "C",
  access_modes TEXT COLLATE "C",
  volume_mode TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  phase_changed_at BIGINT,
  csi_driver TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_persistentvolumes_past_until_at ON kt_persistentvolumes_past (until_at);

CREATE TABLE kt_persistentvolumeclaims (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  volume TEXT COLLATE "C",
  capacity_bytes BIGINT,
  request_bytes BIGINT,
  storage_class TEXT COLLATE "C",
  access_modes TEXT COLLATE "C",
  volume_mode TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  attributes_classes TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_persistentvolumeclaims_created_at_namespace ON kt_persistentvolumeclaims (created_at, namespace, name, cluster_id, label_bits, status, phase);
CREATE INDEX kt_persistentvolumeclaims_namespace_created_at ON kt_persistentvolumeclaims (namespace, created_at, label_bits);

CREATE TABLE kt_persistentvolumeclaims_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  volume TEXT COLLATE "C",
  capacity_bytes BIGINT,
  request_bytes BIGINT,
  storage_class TEXT COLLATE "C",
  access_modes TEXT COLLATE "C",
  volume_mode TEXT COLLATE "C",
  phase TEXT COLLATE "C",
  attributes_classes TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_persistentvolumeclaims_past_until_at ON kt_persistentvolumeclaims_past (until_at);

CREATE TABLE kt_claims_by_class (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  n BIGINT,
  request_bytes NUMERIC,
  namespace TEXT COLLATE "C",
  storage_class TEXT COLLATE "C",
  attributes_classes TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_claims_by_class_namespace ON kt_claims_by_class (namespace);

CREATE TABLE kt_storageclasses (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  is_default BIGINT,
  provisioner TEXT COLLATE "C",
  reclaim_policy TEXT COLLATE "C",
  binding_mode TEXT COLLATE "C",
  allows_expansion BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_storageclasses_created_at_namespace ON kt_storageclasses (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_storageclasses_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  is_default BIGINT,
  provisioner TEXT COLLATE "C",
  reclaim_policy TEXT COLLATE "C",
  binding_mode TEXT COLLATE "C",
  allows_expansion BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_storageclasses_past_until_at ON kt_storageclasses_past (until_at);

CREATE TABLE kt_resourcequotas (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  hard TEXT COLLATE "C",
  reported_used TEXT COLLATE "C",
  scopes TEXT COLLATE "C",
  scope_selector TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_resourcequotas_created_at_namespace ON kt_resourcequotas (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_resourcequotas_namespace_created_at ON kt_resourcequotas (namespace, created_at, label_bits);

CREATE TABLE kt_resourcequotas_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  hard TEXT COLLATE "C",
  reported_used TEXT COLLATE "C",
  scopes TEXT COLLATE "C",
  scope_selector TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_resourcequotas_past_until_at ON kt_resourcequotas_past (until_at);

CREATE TABLE kt_quota_limits (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  quota TEXT COLLATE "C",
  key TEXT COLLATE "C",
  measure TEXT COLLATE "C",
  counts TEXT COLLATE "C",
  scopes TEXT COLLATE "C",
  hard TEXT COLLATE "C",
  reported_used TEXT COLLATE "C",
  required_scopes BIGINT,
  excluded_scopes BIGINT,
  class_tests TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id, ordinal)
);
CREATE INDEX kt_quota_limits_namespace ON kt_quota_limits (namespace);

CREATE TABLE kt_quota_limits_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  quota TEXT COLLATE "C",
  key TEXT COLLATE "C",
  measure TEXT COLLATE "C",
  counts TEXT COLLATE "C",
  scopes TEXT COLLATE "C",
  hard TEXT COLLATE "C",
  required_scopes BIGINT,
  excluded_scopes BIGINT,
  class_tests TEXT COLLATE "C"
);
CREATE INDEX kt_quota_limits_past_until_at ON kt_quota_limits_past (until_at);

CREATE TABLE kt_limitranges (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  types TEXT COLLATE "C",
  default_cpu_request_millis BIGINT,
  default_memory_request_bytes BIGINT,
  default_cpu_limit_millis BIGINT,
  default_memory_limit_bytes BIGINT,
  limits TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_limitranges_created_at_namespace ON kt_limitranges (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_limitranges_namespace_created_at ON kt_limitranges (namespace, created_at, label_bits);

CREATE TABLE kt_limitranges_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  types TEXT COLLATE "C",
  default_cpu_request_millis BIGINT,
  default_memory_request_bytes BIGINT,
  default_cpu_limit_millis BIGINT,
  default_memory_limit_bytes BIGINT,
  limits TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_limitranges_past_until_at ON kt_limitranges_past (until_at);

CREATE TABLE kt_roles (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  rule_count BIGINT,
  verbs TEXT COLLATE "C",
  resources TEXT COLLATE "C",
  rules TEXT COLLATE "C",
  creator TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_roles_created_at_namespace ON kt_roles (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_roles_namespace_created_at ON kt_roles (namespace, created_at, label_bits);

CREATE TABLE kt_roles_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  rule_count BIGINT,
  verbs TEXT COLLATE "C",
  resources TEXT COLLATE "C",
  rules TEXT COLLATE "C",
  creator TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_roles_past_until_at ON kt_roles_past (until_at);

CREATE TABLE kt_clusterroles (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  rule_count BIGINT,
  verbs TEXT COLLATE "C",
  resources TEXT COLLATE "C",
  rules TEXT COLLATE "C",
  creator TEXT COLLATE "C",
  aggregated BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_clusterroles_created_at_namespace ON kt_clusterroles (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_clusterroles_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  rule_count BIGINT,
  verbs TEXT COLLATE "C",
  resources TEXT COLLATE "C",
  rules TEXT COLLATE "C",
  creator TEXT COLLATE "C",
  aggregated BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_clusterroles_past_until_at ON kt_clusterroles_past (until_at);

CREATE TABLE kt_rolebindings (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  role_kind TEXT COLLATE "C",
  role_name TEXT COLLATE "C",
  users TEXT COLLATE "C",
  user_groups TEXT COLLATE "C",
  service_accounts TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_rolebindings_created_at_namespace ON kt_rolebindings (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_rolebindings_namespace_created_at ON kt_rolebindings (namespace, created_at, label_bits);

CREATE TABLE kt_rolebindings_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  role_kind TEXT COLLATE "C",
  role_name TEXT COLLATE "C",
  users TEXT COLLATE "C",
  user_groups TEXT COLLATE "C",
  service_accounts TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_rolebindings_past_until_at ON kt_rolebindings_past (until_at);

CREATE TABLE kt_clusterrolebindings (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  role_kind TEXT COLLATE "C",
  role_name TEXT COLLATE "C",
  users TEXT COLLATE "C",
  user_groups TEXT COLLATE "C",
  service_accounts TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_clusterrolebindings_created_at_namespace ON kt_clusterrolebindings (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_clusterrolebindings_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  role_kind TEXT COLLATE "C",
  role_name TEXT COLLATE "C",
  users TEXT COLLATE "C",
  user_groups TEXT COLLATE "C",
  service_accounts TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_clusterrolebindings_past_until_at ON kt_clusterrolebindings_past (until_at);

CREATE TABLE kt_serviceaccounts (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  secrets TEXT COLLATE "C",
  image_pull_secrets TEXT COLLATE "C",
  automounts_token BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_serviceaccounts_created_at_namespace ON kt_serviceaccounts (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_serviceaccounts_namespace_created_at ON kt_serviceaccounts (namespace, created_at, label_bits);

CREATE TABLE kt_serviceaccounts_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  secrets TEXT COLLATE "C",
  image_pull_secrets TEXT COLLATE "C",
  automounts_token BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_serviceaccounts_past_until_at ON kt_serviceaccounts_past (until_at);

CREATE TABLE kt_configmaps (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  key_count BIGINT,
  keys TEXT COLLATE "C",
  immutable BIGINT,
  helm_revision BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_configmaps_created_at_namespace ON kt_configmaps (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_configmaps_namespace_created_at ON kt_configmaps (namespace, created_at, label_bits);

CREATE TABLE kt_configmaps_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  key_count BIGINT,
  keys TEXT COLLATE "C",
  immutable BIGINT,
  helm_revision BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_configmaps_past_until_at ON kt_configmaps_past (until_at);

CREATE TABLE kt_configmap_releases (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  configmap TEXT COLLATE "C",
  name TEXT COLLATE "C",
  revision BIGINT,
  status TEXT COLLATE "C",
  chart TEXT COLLATE "C",
  chart_version TEXT COLLATE "C",
  app_version TEXT COLLATE "C",
  updated_at BIGINT,
  created_at BIGINT,
  chart_description TEXT COLLATE "C",
  chart_home TEXT COLLATE "C",
  chart_icon TEXT COLLATE "C",
  chart_keywords TEXT COLLATE "C",
  chart_sources TEXT COLLATE "C",
  chart_maintainers TEXT COLLATE "C",
  objects TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id, ordinal)
);

CREATE TABLE kt_configmap_releases_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  configmap TEXT COLLATE "C",
  name TEXT COLLATE "C",
  revision BIGINT,
  status TEXT COLLATE "C",
  chart TEXT COLLATE "C",
  chart_version TEXT COLLATE "C",
  app_version TEXT COLLATE "C",
  updated_at BIGINT,
  created_at BIGINT,
  chart_description TEXT COLLATE "C",
  chart_home TEXT COLLATE "C",
  chart_icon TEXT COLLATE "C",
  chart_keywords TEXT COLLATE "C",
  chart_sources TEXT COLLATE "C",
  chart_maintainers TEXT COLLATE "C",
  objects TEXT COLLATE "C"
);
CREATE INDEX kt_configmap_releases_past_until_at ON kt_configmap_releases_past (until_at);

CREATE TABLE kt_application_names (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  configmap TEXT COLLATE "C",
  name TEXT COLLATE "C",
  display_name TEXT COLLATE "C",
  description TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id, ordinal)
);

CREATE TABLE kt_application_names_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  configmap TEXT COLLATE "C",
  name TEXT COLLATE "C",
  display_name TEXT COLLATE "C",
  description TEXT COLLATE "C"
);
CREATE INDEX kt_application_names_past_until_at ON kt_application_names_past (until_at);

CREATE TABLE kt_secrets (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  type TEXT COLLATE "C",
  key_count BIGINT,
  keys TEXT COLLATE "C",
  immutable BIGINT,
  helm_revision BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_secrets_created_at_namespace ON kt_secrets (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_secrets_namespace_created_at ON kt_secrets (namespace, created_at, label_bits);

CREATE TABLE kt_secrets_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  type TEXT COLLATE "C",
  key_count BIGINT,
  keys TEXT COLLATE "C",
  immutable BIGINT,
  helm_revision BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_secrets_past_until_at ON kt_secrets_past (until_at);

CREATE TABLE kt_secret_releases (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  secret TEXT COLLATE "C",
  name TEXT COLLATE "C",
  revision BIGINT,
  status TEXT COLLATE "C",
  chart TEXT COLLATE "C",
  chart_version TEXT COLLATE "C",
  app_version TEXT COLLATE "C",
  updated_at BIGINT,
  created_at BIGINT,
  chart_description TEXT COLLATE "C",
  chart_home TEXT COLLATE "C",
  chart_icon TEXT COLLATE "C",
  chart_keywords TEXT COLLATE "C",
  chart_sources TEXT COLLATE "C",
  chart_maintainers TEXT COLLATE "C",
  objects TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id, ordinal)
);

CREATE TABLE kt_secret_releases_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  secret TEXT COLLATE "C",
  name TEXT COLLATE "C",
  revision BIGINT,
  status TEXT COLLATE "C",
  chart TEXT COLLATE "C",
  chart_version TEXT COLLATE "C",
  app_version TEXT COLLATE "C",
  updated_at BIGINT,
  created_at BIGINT,
  chart_description TEXT COLLATE "C",
  chart_home TEXT COLLATE "C",
  chart_icon TEXT COLLATE "C",
  chart_keywords TEXT COLLATE "C",
  chart_sources TEXT COLLATE "C",
  chart_maintainers TEXT COLLATE "C",
  objects TEXT COLLATE "C"
);
CREATE INDEX kt_secret_releases_past_until_at ON kt_secret_releases_past (until_at);

CREATE TABLE kt_horizontalpodautoscalers (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  target_kind TEXT COLLATE "C",
  target_name TEXT COLLATE "C",
  min_replicas BIGINT,
  max_replicas BIGINT,
  current_replicas BIGINT,
  desired_replicas BIGINT,
  cpu_target_percent BIGINT,
  cpu_current_percent BIGINT,
  limited_reason TEXT COLLATE "C",
  inactive_reason TEXT COLLATE "C",
  last_scaled_at BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_horizontalpodautoscalers_created_at_namespace ON kt_horizontalpodautoscalers (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_horizontalpodautoscalers_namespace_created_at ON kt_horizontalpodautoscalers (namespace, created_at, label_bits);

CREATE TABLE kt_horizontalpodautoscalers_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  target_kind TEXT COLLATE "C",
  target_name TEXT COLLATE "C",
  min_replicas BIGINT,
  max_replicas BIGINT,
  current_replicas BIGINT,
  desired_replicas BIGINT,
  cpu_target_percent BIGINT,
  limited_reason TEXT COLLATE "C",
  inactive_reason TEXT COLLATE "C",
  last_scaled_at BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_horizontalpodautoscalers_past_until_at ON kt_horizontalpodautoscalers_past (until_at);

CREATE TABLE kt_poddisruptionbudgets (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  min_available TEXT COLLATE "C",
  max_unavailable TEXT COLLATE "C",
  disruptions_allowed BIGINT,
  current_healthy BIGINT,
  desired_healthy BIGINT,
  expected_pods BIGINT,
  selector TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_poddisruptionbudgets_created_at_namespace ON kt_poddisruptionbudgets (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_poddisruptionbudgets_namespace_created_at ON kt_poddisruptionbudgets (namespace, created_at, label_bits);

CREATE TABLE kt_poddisruptionbudgets_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  min_available TEXT COLLATE "C",
  max_unavailable TEXT COLLATE "C",
  disruptions_allowed BIGINT,
  current_healthy BIGINT,
  desired_healthy BIGINT,
  expected_pods BIGINT,
  selector TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_poddisruptionbudgets_past_until_at ON kt_poddisruptionbudgets_past (until_at);

CREATE TABLE kt_events (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  type TEXT COLLATE "C",
  reason TEXT COLLATE "C",
  object_kind TEXT COLLATE "C",
  object_namespace TEXT COLLATE "C",
  object_name TEXT COLLATE "C",
  object_uid TEXT COLLATE "C",
  message TEXT COLLATE "C",
  reporter TEXT COLLATE "C",
  occurrences BIGINT,
  first_seen_at BIGINT,
  last_seen_at BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_events_created_at_namespace ON kt_events (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_events_namespace_created_at ON kt_events (namespace, created_at, label_bits);

CREATE TABLE kt_events_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  type TEXT COLLATE "C",
  reason TEXT COLLATE "C",
  object_kind TEXT COLLATE "C",
  object_namespace TEXT COLLATE "C",
  object_name TEXT COLLATE "C",
  object_uid TEXT COLLATE "C",
  message TEXT COLLATE "C",
  reporter TEXT COLLATE "C",
  occurrences BIGINT,
  first_seen_at BIGINT,
  last_seen_at BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_events_past_until_at ON kt_events_past (until_at);

CREATE TABLE kt_edgeapplications (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  available BIGINT,
  manifests BIGINT,
  errors BIGINT,
  node_groups TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_edgeapplications_created_at_namespace ON kt_edgeapplications (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_edgeapplications_namespace_created_at ON kt_edgeapplications (namespace, created_at, label_bits);

CREATE TABLE kt_edgeapplications_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  available BIGINT,
  manifests BIGINT,
  errors BIGINT,
  node_groups TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_edgeapplications_past_until_at ON kt_edgeapplications_past (until_at);

CREATE TABLE kt_edge_application_resources (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  application TEXT COLLATE "C",
  api_group TEXT COLLATE "C",
  version TEXT COLLATE "C",
  kind TEXT COLLATE "C",
  resource_namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  reported BIGINT,
  available BIGINT,
  statuses TEXT COLLATE "C",
  error TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id, ordinal)
);

CREATE TABLE kt_edge_application_resources_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  application TEXT COLLATE "C",
  api_group TEXT COLLATE "C",
  version TEXT COLLATE "C",
  kind TEXT COLLATE "C",
  resource_namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  reported BIGINT,
  available BIGINT,
  statuses TEXT COLLATE "C",
  error TEXT COLLATE "C"
);
CREATE INDEX kt_edge_application_resources_past_until_at ON kt_edge_application_resources_past (until_at);

CREATE TABLE kt_edge_application_targets (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT NOT NULL,
  namespace TEXT COLLATE "C" NOT NULL,
  application TEXT COLLATE "C",
  node_group TEXT COLLATE "C",
  selector TEXT COLLATE "C",
  replicas BIGINT,
  overriders TEXT COLLATE "C",
  error TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id, ordinal)
);

CREATE TABLE kt_edge_application_targets_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  application TEXT COLLATE "C",
  node_group TEXT COLLATE "C",
  selector TEXT COLLATE "C",
  replicas BIGINT,
  overriders TEXT COLLATE "C",
  error TEXT COLLATE "C"
);
CREATE INDEX kt_edge_application_targets_past_until_at ON kt_edge_application_targets_past (until_at);

CREATE TABLE kt_nodegroups (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  ready BIGINT,
  member_count BIGINT,
  members TEXT COLLATE "C",
  unready_members TEXT COLLATE "C",
  refused TEXT COLLATE "C",
  named_nodes TEXT COLLATE "C",
  match_labels TEXT COLLATE "C",
  topology_enabled BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_nodegroups_created_at_namespace ON kt_nodegroups (created_at, namespace, name, cluster_id, label_bits);

CREATE TABLE kt_nodegroups_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  ready BIGINT,
  member_count BIGINT,
  members TEXT COLLATE "C",
  unready_members TEXT COLLATE "C",
  refused TEXT COLLATE "C",
  named_nodes TEXT COLLATE "C",
  match_labels TEXT COLLATE "C",
  topology_enabled BIGINT,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_nodegroups_past_until_at ON kt_nodegroups_past (until_at);

CREATE TABLE kt_managedclusters (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  accepted BIGINT,
  cluster_set TEXT COLLATE "C",
  version TEXT COLLATE "C",
  cpu_allocatable_millis BIGINT,
  memory_allocatable_bytes BIGINT,
  taints TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_managedclusters_created_at_namespace ON kt_managedclusters (created_at, namespace, name, cluster_id, label_bits, status);

CREATE TABLE kt_managedclusters_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  accepted BIGINT,
  cluster_set TEXT COLLATE "C",
  version TEXT COLLATE "C",
  cpu_allocatable_millis BIGINT,
  memory_allocatable_bytes BIGINT,
  taints TEXT COLLATE "C",
  claims TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_managedclusters_past_until_at ON kt_managedclusters_past (until_at);

CREATE TABLE kt_placements (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  reason TEXT COLLATE "C",
  message TEXT COLLATE "C",
  selected BIGINT,
  desired BIGINT,
  cluster_sets TEXT COLLATE "C",
  predicates TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_placements_created_at_namespace ON kt_placements (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_placements_namespace_created_at ON kt_placements (namespace, created_at, label_bits);

CREATE TABLE kt_placements_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  reason TEXT COLLATE "C",
  message TEXT COLLATE "C",
  selected BIGINT,
  desired BIGINT,
  cluster_sets TEXT COLLATE "C",
  predicates TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_placements_past_until_at ON kt_placements_past (until_at);

CREATE TABLE kt_placementdecisions (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  placement TEXT COLLATE "C",
  selected BIGINT,
  managed_clusters TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_placementdecisions_created_at_namespace ON kt_placementdecisions (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_placementdecisions_namespace_created_at ON kt_placementdecisions (namespace, created_at, label_bits);

CREATE TABLE kt_placementdecisions_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  placement TEXT COLLATE "C",
  selected BIGINT,
  managed_clusters TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_placementdecisions_past_until_at ON kt_placementdecisions_past (until_at);

CREATE TABLE kt_manifestworks (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  status TEXT COLLATE "C",
  reason TEXT COLLATE "C",
  manifests BIGINT,
  resources TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_manifestworks_created_at_namespace ON kt_manifestworks (created_at, namespace, name, cluster_id, label_bits, status);
CREATE INDEX kt_manifestworks_namespace_created_at ON kt_manifestworks (namespace, created_at, label_bits);

CREATE TABLE kt_manifestworks_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  status TEXT COLLATE "C",
  reason TEXT COLLATE "C",
  manifests BIGINT,
  resources TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_manifestworks_past_until_at ON kt_manifestworks_past (until_at);

CREATE TABLE kt_custom_resources (
  id BIGINT NOT NULL,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  namespace TEXT COLLATE "C" NOT NULL,
  name TEXT COLLATE "C" NOT NULL,
  resource TEXT COLLATE "C" NOT NULL,
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  resource_version TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  annotations TEXT COLLATE "C",
  extra TEXT COLLATE "C",
  PRIMARY KEY (id, cluster_id)
);
CREATE INDEX kt_custom_resources_created_at_namespace ON kt_custom_resources (created_at, namespace, name, cluster_id, label_bits);
CREATE INDEX kt_custom_resources_namespace_created_at ON kt_custom_resources (namespace, created_at, label_bits);
CREATE INDEX kt_custom_resources_resource_created_at ON kt_custom_resources (resource, created_at, namespace, name, cluster_id);

CREATE TABLE kt_custom_resources_past (
  id BIGINT,
  cluster_id BIGINT NOT NULL,
  since_id BIGINT,
  since_at BIGINT,
  ordinal BIGINT,
  until_at BIGINT,
  namespace TEXT COLLATE "C",
  name TEXT COLLATE "C",
  resource TEXT COLLATE "C",
  created_at BIGINT,
  label_bits BIGINT,
  display_name TEXT COLLATE "C",
  deletion_at BIGINT,
  owner_kind TEXT COLLATE "C",
  owner_name TEXT COLLATE "C",
  owner_uid TEXT COLLATE "C",
  other_owners TEXT COLLATE "C",
  uid TEXT COLLATE "C",
  labels TEXT COLLATE "C",
  extra TEXT COLLATE "C"
);
CREATE INDEX kt_custom_resources_past_until_at ON kt_custom_resources_past (until_at);

INSERT INTO kt_store VALUES (CAST(random() * 281474976710655 AS BIGINT), 0);

CREATE VIEW clusters AS SELECT
  t.name AS cluster,
  t.name,
  CAST(t.labels AS jsonb) AS labels,
  t.identity,
  t.source,
  t.head AS seq,
  to_timestamp(NULLIF(t.observed_at, 0) / 1000.0::float8) AS last_change_at,
  to_timestamp(NULLIF(t.horizon_at, 0) / 1000.0::float8) AS horizon_at,
  t.history_bytes,
  to_timestamp(t.heartbeat_at / 1000.0::float8) AS heartbeat_at,
  CASE WHEN t.heartbeat_at > CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT) - 15000 THEN 1 ELSE 0 END <> 0 AS worker_alive,
  CASE WHEN t.heartbeat_at > CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT) - 15000 THEN t.worker END AS worker
FROM kt_clusters t;
COMMENT ON VIEW clusters IS 'The clusters in the store';
COMMENT ON COLUMN clusters.cluster IS 'The cluster''s name, as every other view has it';
COMMENT ON COLUMN clusters.name IS 'The same name';
COMMENT ON COLUMN clusters.labels IS 'The labels given to it in the configuration';
COMMENT ON COLUMN clusters.identity IS 'The uid of its `kube-system` namespace, where that can be read';
COMMENT ON COLUMN clusters.source IS '`watch` or `import`';
COMMENT ON COLUMN clusters.seq IS 'The sequence number of its last log entry';
COMMENT ON COLUMN clusters.last_change_at IS 'When that entry was observed';
COMMENT ON COLUMN clusters.horizon_at IS 'History before this time has been dropped';
COMMENT ON COLUMN clusters.history_bytes IS 'The size of its history as retention counts it; null until that has run';
COMMENT ON COLUMN clusters.heartbeat_at IS 'Its worker''s last sign of life; null after a clean stop';
COMMENT ON COLUMN clusters.worker_alive IS 'Whether a worker follows it now';
COMMENT ON COLUMN clusters.worker IS 'That worker, as `HOST:PID`';

CREATE VIEW sync_status AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.state,
  t.error,
  CASE WHEN t.state = 'live' AND c.heartbeat_at > CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT) - 15000 THEN 1 ELSE 0 END <> 0 AS is_current,
  to_timestamp(t.synced_at / 1000.0::float8) AS synced_at,
  to_timestamp(t.audited_at / 1000.0::float8) AS audited_at,
  t.drift,
  t.position AS resource_version,
  to_timestamp(c.heartbeat_at / 1000.0::float8) AS heartbeat_at
FROM kt_streams t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW sync_status IS 'Each stream: a resource of a cluster, in one namespace or all';
COMMENT ON COLUMN sync_status.cluster IS 'The cluster''s name';
COMMENT ON COLUMN sync_status.resource IS 'Such as `pods` or `deployments.apps`';
COMMENT ON COLUMN sync_status.namespace IS 'Null for a stream of all namespaces';
COMMENT ON COLUMN sync_status.state IS 'As last reported: pending, listing, catching_up, live, forbidden, missing, failed, stopped or imported';
COMMENT ON COLUMN sync_status.error IS 'Why the last attempt failed';
COMMENT ON COLUMN sync_status.is_current IS 'Whether it is live and its worker is alive';
COMMENT ON COLUMN sync_status.synced_at IS 'Its rows were complete and current at this time';
COMMENT ON COLUMN sync_status.audited_at IS 'When it was last compared with a complete list';
COMMENT ON COLUMN sync_status.drift IS 'How many objects were found to differ with no change to explain it, and were mended';
COMMENT ON COLUMN sync_status.resource_version IS 'Where its watch resumes';
COMMENT ON COLUMN sync_status.heartbeat_at IS 'Its worker''s last sign of life; null after a clean stop';

CREATE VIEW sync_gaps AS SELECT
  c.name AS cluster,
  t.id & 1099511627775 AS seq,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  to_timestamp(t.from_at / 1000.0::float8) AS started_at,
  to_timestamp(t.to_at / 1000.0::float8) AS ended_at,
  t.reason
FROM kt_gaps t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW sync_gaps IS 'Periods in which a stream''s changes were missed, or seen late';
COMMENT ON COLUMN sync_gaps.cluster IS 'The cluster''s name';
COMMENT ON COLUMN sync_gaps.seq IS 'Its place in the cluster''s log';
COMMENT ON COLUMN sync_gaps.resource IS 'The stream''s resource';
COMMENT ON COLUMN sync_gaps.namespace IS 'Null for a stream of all namespaces';
COMMENT ON COLUMN sync_gaps.started_at IS 'The stream was last current at this time';
COMMENT ON COLUMN sync_gaps.ended_at IS 'It was current again at this time';
COMMENT ON COLUMN sync_gaps.reason IS '`expired`, `rewound`, `relisted`, `drift`, `retired`, `between_imports` or, with nothing lost, `delayed`';

CREATE VIEW objects AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  t.resource_version,
  CAST(replace(replace(t.body, E'\\\\', E'\\u005c'), E'\\u0000', E'\\ufffd') AS jsonb) AS body,
  t.problem
FROM kt_objects t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW objects IS 'Every current object, whole';
COMMENT ON COLUMN objects.cluster IS 'The cluster''s name';
COMMENT ON COLUMN objects.resource IS 'Such as `pods` or `deployments.apps`';
COMMENT ON COLUMN objects.namespace IS 'Null for an object outside namespaces';
COMMENT ON COLUMN objects.name IS 'The object''s name';
COMMENT ON COLUMN objects.uid IS 'The object''s uid';
COMMENT ON COLUMN objects.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN objects.body IS 'The object, after redaction';
COMMENT ON COLUMN objects.problem IS 'The first column that is null because its field is malformed, and why';

CREATE VIEW changes AS SELECT
  c.name AS cluster,
  t.id & 1099511627775 AS seq,
  to_timestamp(t.observed_at / 1000.0::float8) AS observed_at,
  t.op,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  t.resource_version,
  t.manager,
  CAST(replace(replace(t.diff, E'\\\\', E'\\u005c'), E'\\u0000', E'\\ufffd') AS jsonb) AS diff
FROM kt_log t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.op <> 'gap' AND (t.id & 1099511627775) > c.horizon_seq;
COMMENT ON VIEW changes IS 'The log: every change, in order';
COMMENT ON COLUMN changes.cluster IS 'The cluster''s name';
COMMENT ON COLUMN changes.seq IS 'Its place in the cluster''s log, which gaps also have';
COMMENT ON COLUMN changes.observed_at IS 'When the worker saw it; never earlier than the entry before';
COMMENT ON COLUMN changes.op IS '`added`, `modified` or `deleted`';
COMMENT ON COLUMN changes.resource IS 'Such as `pods` or `deployments.apps`';
COMMENT ON COLUMN changes.namespace IS 'Null for an object outside namespaces';
COMMENT ON COLUMN changes.name IS 'The object''s name';
COMMENT ON COLUMN changes.uid IS 'The object''s uid';
COMMENT ON COLUMN changes.resource_version IS 'The object''s version after the change';
COMMENT ON COLUMN changes.manager IS 'The field manager that wrote to the object last';
COMMENT ON COLUMN changes.diff IS 'A list of `{path, old, new}`; null for `added`';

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
  to_timestamp(CASE WHEN (e.value ->> 'lastTransitionTime') ~ '^[0-9]{4}-[0-9-]{5}T[0-9:.]+Z$' THEN CAST(extract(epoch FROM CAST((e.value ->> 'lastTransitionTime') AS timestamptz)) AS BIGINT) * 1000 END / 1000.0::float8) AS last_transition_at
FROM kt_objects t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  JOIN jsonb_path_query(CAST(replace(replace(t.body, E'\\\\', E'\\u005c'), E'\\u0000', E'\\ufffd') AS jsonb), '$.status.conditions[*]') AS e(value) ON jsonb_typeof(e.value) = 'object';
COMMENT ON VIEW conditions IS 'Each entry of each object''s `status.conditions`';
COMMENT ON COLUMN conditions.cluster IS 'The cluster''s name';
COMMENT ON COLUMN conditions.resource IS 'Such as `pods` or `deployments.apps`';
COMMENT ON COLUMN conditions.namespace IS 'Null for an object outside namespaces';
COMMENT ON COLUMN conditions.name IS 'The object''s name';
COMMENT ON COLUMN conditions.uid IS 'The object''s uid';
COMMENT ON COLUMN conditions.type IS 'Such as `Ready`';
COMMENT ON COLUMN conditions.status IS '`True`, `False` or `Unknown`';
COMMENT ON COLUMN conditions.reason IS 'The cause, as one word';
COMMENT ON COLUMN conditions.message IS 'The cause, for people';
COMMENT ON COLUMN conditions.last_transition_at IS 'When its status last changed';

CREATE VIEW owners AS SELECT
  c.name AS cluster,
  t.resource,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.uid,
  e.value ->> 'kind' AS owner_kind,
  e.value ->> 'name' AS owner_name,
  e.value ->> 'uid' AS owner_uid,
  CASE WHEN CAST(e.value -> 'controller' AS TEXT) = 'true' THEN 1 ELSE 0 END <> 0 AS controller
FROM kt_objects t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  JOIN jsonb_path_query(CAST(replace(replace(t.body, E'\\\\', E'\\u005c'), E'\\u0000', E'\\ufffd') AS jsonb), '$.metadata.ownerReferences[*]') AS e(value) ON jsonb_typeof(e.value) = 'object';
COMMENT ON VIEW owners IS 'Each owner reference of each object';
COMMENT ON COLUMN owners.cluster IS 'The cluster''s name';
COMMENT ON COLUMN owners.resource IS 'Such as `pods` or `deployments.apps`';
COMMENT ON COLUMN owners.namespace IS 'Null for an object outside namespaces';
COMMENT ON COLUMN owners.name IS 'The object''s name';
COMMENT ON COLUMN owners.uid IS 'The object''s uid';
COMMENT ON COLUMN owners.owner_kind IS 'The owner''s kind';
COMMENT ON COLUMN owners.owner_name IS 'The owner''s name';
COMMENT ON COLUMN owners.owner_uid IS 'The owner''s uid';
COMMENT ON COLUMN owners.controller IS 'Whether this owner controls the object';

CREATE VIEW generated_views AS SELECT
  t.resource,
  t.name
FROM kt_views t;
COMMENT ON VIEW generated_views IS 'The view of each custom kind, and of each kind with configured columns';
COMMENT ON COLUMN generated_views.resource IS 'Such as `widgets.example.com`';
COMMENT ON COLUMN generated_views.name IS 'The view''s name; that of its history ends in `_history`';

CREATE VIEW namespaces AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.phase,
  t.workspace,
  t.creator,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_namespaces t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW namespaces IS 'Namespaces';
COMMENT ON COLUMN namespaces.cluster IS 'The cluster''s name';
COMMENT ON COLUMN namespaces.name IS 'The object''s name';
COMMENT ON COLUMN namespaces.status IS 'Active or Terminating';
COMMENT ON COLUMN namespaces.phase IS 'The same, under the name that Kubernetes gives it';
COMMENT ON COLUMN namespaces.workspace IS 'Its `kubesphere.io/workspace` label';
COMMENT ON COLUMN namespaces.creator IS 'Who its annotations say created it';
COMMENT ON COLUMN namespaces.created_at IS 'When it was created';
COMMENT ON COLUMN namespaces.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN namespaces.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN namespaces.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN namespaces.owner_name IS 'That owner''s name';
COMMENT ON COLUMN namespaces.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN namespaces.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN namespaces.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN namespaces.labels IS 'Its labels';
COMMENT ON COLUMN namespaces.annotations IS 'Its annotations, after redaction';

CREATE VIEW namespaces_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.phase,
  t.workspace,
  t.creator,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, phase, workspace, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, annotations, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_namespaces
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, phase, workspace, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, annotations, extra, until_at FROM kt_namespaces_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW namespaces_history IS 'Each version of each row of `namespaces`, the current one included';
COMMENT ON COLUMN namespaces_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN namespaces_history.name IS 'The object''s name';
COMMENT ON COLUMN namespaces_history.status IS 'Active or Terminating';
COMMENT ON COLUMN namespaces_history.phase IS 'The same, under the name that Kubernetes gives it';
COMMENT ON COLUMN namespaces_history.workspace IS 'Its `kubesphere.io/workspace` label';
COMMENT ON COLUMN namespaces_history.creator IS 'Who its annotations say created it';
COMMENT ON COLUMN namespaces_history.created_at IS 'When it was created';
COMMENT ON COLUMN namespaces_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN namespaces_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN namespaces_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN namespaces_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN namespaces_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN namespaces_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN namespaces_history.labels IS 'Its labels';
COMMENT ON COLUMN namespaces_history.annotations IS 'Its annotations, after redaction';
COMMENT ON COLUMN namespaces_history.valid_from IS 'When this version began';
COMMENT ON COLUMN namespaces_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN namespaces_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW nodes AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.ready <> 0 AS ready,
  t.unschedulable <> 0 AS unschedulable,
  CAST(t.problems AS jsonb) AS problems,
  CAST(t.roles AS jsonb) AS roles,
  t.kubelet_version,
  t.kubelet_minor,
  CAST(t.taints AS jsonb) AS taints,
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
  CAST(t.allocatable AS jsonb) AS allocatable,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_nodes t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW nodes IS 'Nodes, with their health, place and capacity';
COMMENT ON COLUMN nodes.cluster IS 'The cluster''s name';
COMMENT ON COLUMN nodes.name IS 'The object''s name';
COMMENT ON COLUMN nodes.status IS '`unschedulable`, else `warning` if it has `problems`, else `running`';
COMMENT ON COLUMN nodes.ready IS 'Whether its Ready condition is true';
COMMENT ON COLUMN nodes.unschedulable IS 'Whether it is cordoned';
COMMENT ON COLUMN nodes.problems IS 'NotReady, and the conditions that report trouble';
COMMENT ON COLUMN nodes.roles IS 'The roles that its labels give it';
COMMENT ON COLUMN nodes.kubelet_version IS 'Its kubelet''s version';
COMMENT ON COLUMN nodes.kubelet_minor IS 'The minor number of that version, such as 34';
COMMENT ON COLUMN nodes.taints IS 'Its taints, each as `key=value:effect`';
COMMENT ON COLUMN nodes.region IS 'The region that its labels name';
COMMENT ON COLUMN nodes.zone IS 'The zone that its labels name';
COMMENT ON COLUMN nodes.pool IS 'Its Karpenter, EKS, GKE or AKS node pool';
COMMENT ON COLUMN nodes.instance_type IS 'The machine type that its labels name';
COMMENT ON COLUMN nodes.internal_ip IS 'Its first internal address';
COMMENT ON COLUMN nodes.external_ip IS 'Its first external address';
COMMENT ON COLUMN nodes.pod_cidr IS 'The range of its pods'' addresses';
COMMENT ON COLUMN nodes.os_image IS 'Its operating system';
COMMENT ON COLUMN nodes.kernel_version IS 'Its kernel';
COMMENT ON COLUMN nodes.container_runtime IS 'Its container runtime and version';
COMMENT ON COLUMN nodes.architecture IS 'Its processor, such as amd64';
COMMENT ON COLUMN nodes.cpu_capacity_millis IS 'All its CPU';
COMMENT ON COLUMN nodes.memory_capacity_bytes IS 'All its memory';
COMMENT ON COLUMN nodes.cpu_allocatable_millis IS 'The CPU that pods may request';
COMMENT ON COLUMN nodes.memory_allocatable_bytes IS 'The memory that pods may request';
COMMENT ON COLUMN nodes.pods_allocatable IS 'How many pods it takes';
COMMENT ON COLUMN nodes.gpu_allocatable IS 'Its allocatable resources named `*/gpu`';
COMMENT ON COLUMN nodes.allocatable IS 'Every allocatable resource, in cores, bytes or counts';
COMMENT ON COLUMN nodes.created_at IS 'When it was created';
COMMENT ON COLUMN nodes.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN nodes.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN nodes.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN nodes.owner_name IS 'That owner''s name';
COMMENT ON COLUMN nodes.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN nodes.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN nodes.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN nodes.labels IS 'Its labels';
COMMENT ON COLUMN nodes.annotations IS 'Its annotations, after redaction';

CREATE VIEW nodes_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.ready <> 0 AS ready,
  t.unschedulable <> 0 AS unschedulable,
  CAST(t.problems AS jsonb) AS problems,
  CAST(t.roles AS jsonb) AS roles,
  t.kubelet_version,
  t.kubelet_minor,
  CAST(t.taints AS jsonb) AS taints,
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
  CAST(t.allocatable AS jsonb) AS allocatable,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, unschedulable, problems, roles, kubelet_version, kubelet_minor, taints, region, zone, pool, instance_type, internal_ip, external_ip, pod_cidr, os_image, kernel_version, container_runtime, architecture, cpu_capacity_millis, memory_capacity_bytes, cpu_allocatable_millis, memory_allocatable_bytes, pods_allocatable, gpu_allocatable, allocatable, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_nodes
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, unschedulable, problems, roles, kubelet_version, kubelet_minor, taints, region, zone, pool, instance_type, internal_ip, external_ip, pod_cidr, os_image, kernel_version, container_runtime, architecture, cpu_capacity_millis, memory_capacity_bytes, cpu_allocatable_millis, memory_allocatable_bytes, pods_allocatable, gpu_allocatable, allocatable, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_nodes_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW nodes_history IS 'Each version of each row of `nodes`, the current one included';
COMMENT ON COLUMN nodes_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN nodes_history.name IS 'The object''s name';
COMMENT ON COLUMN nodes_history.status IS '`unschedulable`, else `warning` if it has `problems`, else `running`';
COMMENT ON COLUMN nodes_history.ready IS 'Whether its Ready condition is true';
COMMENT ON COLUMN nodes_history.unschedulable IS 'Whether it is cordoned';
COMMENT ON COLUMN nodes_history.problems IS 'NotReady, and the conditions that report trouble';
COMMENT ON COLUMN nodes_history.roles IS 'The roles that its labels give it';
COMMENT ON COLUMN nodes_history.kubelet_version IS 'Its kubelet''s version';
COMMENT ON COLUMN nodes_history.kubelet_minor IS 'The minor number of that version, such as 34';
COMMENT ON COLUMN nodes_history.taints IS 'Its taints, each as `key=value:effect`';
COMMENT ON COLUMN nodes_history.region IS 'The region that its labels name';
COMMENT ON COLUMN nodes_history.zone IS 'The zone that its labels name';
COMMENT ON COLUMN nodes_history.pool IS 'Its Karpenter, EKS, GKE or AKS node pool';
COMMENT ON COLUMN nodes_history.instance_type IS 'The machine type that its labels name';
COMMENT ON COLUMN nodes_history.internal_ip IS 'Its first internal address';
COMMENT ON COLUMN nodes_history.external_ip IS 'Its first external address';
COMMENT ON COLUMN nodes_history.pod_cidr IS 'The range of its pods'' addresses';
COMMENT ON COLUMN nodes_history.os_image IS 'Its operating system';
COMMENT ON COLUMN nodes_history.kernel_version IS 'Its kernel';
COMMENT ON COLUMN nodes_history.container_runtime IS 'Its container runtime and version';
COMMENT ON COLUMN nodes_history.architecture IS 'Its processor, such as amd64';
COMMENT ON COLUMN nodes_history.cpu_capacity_millis IS 'All its CPU';
COMMENT ON COLUMN nodes_history.memory_capacity_bytes IS 'All its memory';
COMMENT ON COLUMN nodes_history.cpu_allocatable_millis IS 'The CPU that pods may request';
COMMENT ON COLUMN nodes_history.memory_allocatable_bytes IS 'The memory that pods may request';
COMMENT ON COLUMN nodes_history.pods_allocatable IS 'How many pods it takes';
COMMENT ON COLUMN nodes_history.gpu_allocatable IS 'Its allocatable resources named `*/gpu`';
COMMENT ON COLUMN nodes_history.allocatable IS 'Every allocatable resource, in cores, bytes or counts';
COMMENT ON COLUMN nodes_history.created_at IS 'When it was created';
COMMENT ON COLUMN nodes_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN nodes_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN nodes_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN nodes_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN nodes_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN nodes_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN nodes_history.labels IS 'Its labels';
COMMENT ON COLUMN nodes_history.valid_from IS 'When this version began';
COMMENT ON COLUMN nodes_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN nodes_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  t.unbounded <> 0 AS unbounded,
  t.qos,
  t.priority_class,
  t.service_account,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  to_timestamp(t.started_at / 1000.0::float8) AS started_at,
  t.pending_reason,
  t.last_termination_reason,
  to_timestamp(t.last_terminated_at / 1000.0::float8) AS last_terminated_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_pods t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW pods IS 'Pods, with the status that kubectl shows and the requests that the scheduler counts';
COMMENT ON COLUMN pods.cluster IS 'The cluster''s name';
COMMENT ON COLUMN pods.namespace IS 'The object''s namespace';
COMMENT ON COLUMN pods.name IS 'The object''s name';
COMMENT ON COLUMN pods.status IS 'The STATUS that kubectl shows';
COMMENT ON COLUMN pods.ready_containers IS 'How many app containers and sidecars are ready';
COMMENT ON COLUMN pods.total_containers IS 'How many app containers and sidecars it has';
COMMENT ON COLUMN pods.ready IS 'The READY that kubectl shows, such as `1/2`';
COMMENT ON COLUMN pods.restarts IS 'The RESTARTS that kubectl shows';
COMMENT ON COLUMN pods.phase IS 'Pending, Running, Succeeded, Failed or Unknown';
COMMENT ON COLUMN pods.node IS 'The node that it is scheduled on';
COMMENT ON COLUMN pods.ip IS 'Its primary address';
COMMENT ON COLUMN pods.workload_kind IS 'The kind of its top owner, such as Deployment';
COMMENT ON COLUMN pods.workload_name IS 'The name of its top owner';
COMMENT ON COLUMN pods.cpu_request_millis IS 'Its CPU request, as the scheduler counts it';
COMMENT ON COLUMN pods.memory_request_bytes IS 'Its memory request, as the scheduler counts it';
COMMENT ON COLUMN pods.cpu_limit_millis IS 'Its CPU limit, as quotas count it; see `unbounded`';
COMMENT ON COLUMN pods.memory_limit_bytes IS 'Its memory limit, as quotas count it; see `unbounded`';
COMMENT ON COLUMN pods.gpu_request IS 'Its request for resources named `*/gpu`';
COMMENT ON COLUMN pods.unbounded IS 'Whether some container has no CPU or no memory limit';
COMMENT ON COLUMN pods.qos IS 'Guaranteed, Burstable or BestEffort';
COMMENT ON COLUMN pods.priority_class IS 'Its priority class';
COMMENT ON COLUMN pods.service_account IS 'The account that it runs as';
COMMENT ON COLUMN pods.images IS 'The images of its containers';
COMMENT ON COLUMN pods.claims IS 'The claims that its volumes use';
COMMENT ON COLUMN pods.started_at IS 'When its node took it on';
COMMENT ON COLUMN pods.pending_reason IS 'Why it is not scheduled';
COMMENT ON COLUMN pods.last_termination_reason IS 'Why a container last ended, such as OOMKilled';
COMMENT ON COLUMN pods.last_terminated_at IS 'When that container ended';
COMMENT ON COLUMN pods.created_at IS 'When it was created';
COMMENT ON COLUMN pods.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN pods.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN pods.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN pods.owner_name IS 'That owner''s name';
COMMENT ON COLUMN pods.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN pods.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN pods.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN pods.labels IS 'Its labels';
COMMENT ON COLUMN pods.annotations IS 'Its annotations, after redaction';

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
  t.unbounded <> 0 AS unbounded,
  t.qos,
  t.priority_class,
  t.service_account,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  to_timestamp(t.started_at / 1000.0::float8) AS started_at,
  t.pending_reason,
  t.last_termination_reason,
  to_timestamp(t.last_terminated_at / 1000.0::float8) AS last_terminated_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready_containers, total_containers, ready, restarts, phase, node, ip, workload_kind, workload_name, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, gpu_request, unbounded, unset_resources, quota_scopes, quota_extras, quota_ends_at, qos, priority_class, service_account, images, claims, started_at, pending_reason, last_termination_reason, last_terminated_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_pods
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready_containers, total_containers, ready, restarts, phase, node, ip, workload_kind, workload_name, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, gpu_request, unbounded, unset_resources, quota_scopes, quota_extras, quota_ends_at, qos, priority_class, service_account, images, claims, started_at, pending_reason, last_termination_reason, last_terminated_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_pods_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW pods_history IS 'Each version of each row of `pods`, the current one included';
COMMENT ON COLUMN pods_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN pods_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN pods_history.name IS 'The object''s name';
COMMENT ON COLUMN pods_history.status IS 'The STATUS that kubectl shows';
COMMENT ON COLUMN pods_history.ready_containers IS 'How many app containers and sidecars are ready';
COMMENT ON COLUMN pods_history.total_containers IS 'How many app containers and sidecars it has';
COMMENT ON COLUMN pods_history.ready IS 'The READY that kubectl shows, such as `1/2`';
COMMENT ON COLUMN pods_history.restarts IS 'The RESTARTS that kubectl shows';
COMMENT ON COLUMN pods_history.phase IS 'Pending, Running, Succeeded, Failed or Unknown';
COMMENT ON COLUMN pods_history.node IS 'The node that it is scheduled on';
COMMENT ON COLUMN pods_history.ip IS 'Its primary address';
COMMENT ON COLUMN pods_history.workload_kind IS 'The kind of its top owner, such as Deployment';
COMMENT ON COLUMN pods_history.workload_name IS 'The name of its top owner';
COMMENT ON COLUMN pods_history.cpu_request_millis IS 'Its CPU request, as the scheduler counts it';
COMMENT ON COLUMN pods_history.memory_request_bytes IS 'Its memory request, as the scheduler counts it';
COMMENT ON COLUMN pods_history.cpu_limit_millis IS 'Its CPU limit, as quotas count it; see `unbounded`';
COMMENT ON COLUMN pods_history.memory_limit_bytes IS 'Its memory limit, as quotas count it; see `unbounded`';
COMMENT ON COLUMN pods_history.gpu_request IS 'Its request for resources named `*/gpu`';
COMMENT ON COLUMN pods_history.unbounded IS 'Whether some container has no CPU or no memory limit';
COMMENT ON COLUMN pods_history.qos IS 'Guaranteed, Burstable or BestEffort';
COMMENT ON COLUMN pods_history.priority_class IS 'Its priority class';
COMMENT ON COLUMN pods_history.service_account IS 'The account that it runs as';
COMMENT ON COLUMN pods_history.images IS 'The images of its containers';
COMMENT ON COLUMN pods_history.claims IS 'The claims that its volumes use';
COMMENT ON COLUMN pods_history.started_at IS 'When its node took it on';
COMMENT ON COLUMN pods_history.pending_reason IS 'Why it is not scheduled';
COMMENT ON COLUMN pods_history.last_termination_reason IS 'Why a container last ended, such as OOMKilled';
COMMENT ON COLUMN pods_history.last_terminated_at IS 'When that container ended';
COMMENT ON COLUMN pods_history.created_at IS 'When it was created';
COMMENT ON COLUMN pods_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN pods_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN pods_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN pods_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN pods_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN pods_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN pods_history.labels IS 'Its labels';
COMMENT ON COLUMN pods_history.valid_from IS 'When this version began';
COMMENT ON COLUMN pods_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN pods_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  t.ready <> 0 AS ready,
  t.restarts,
  t.state,
  t.last_termination_reason,
  t.last_exit_code,
  t.running_digest
FROM kt_containers t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW containers IS 'The containers of each pod';
COMMENT ON COLUMN containers.cluster IS 'The cluster''s name';
COMMENT ON COLUMN containers.namespace IS 'The object''s namespace';
COMMENT ON COLUMN containers.pod IS 'The pod''s name';
COMMENT ON COLUMN containers.name IS 'The container''s name';
COMMENT ON COLUMN containers.role IS '`app`, `init`, `sidecar` or `ephemeral`';
COMMENT ON COLUMN containers.image IS 'Its image, as the pod spells it';
COMMENT ON COLUMN containers.image_registry IS 'The image''s registry; `docker.io` by default';
COMMENT ON COLUMN containers.image_repository IS 'The image''s repository, such as `library/nginx`';
COMMENT ON COLUMN containers.image_tag IS 'The image''s tag; `latest` with no tag and no digest';
COMMENT ON COLUMN containers.image_digest IS 'The digest that the pod pins the image to';
COMMENT ON COLUMN containers.cpu_request_millis IS 'The CPU request in its spec';
COMMENT ON COLUMN containers.memory_request_bytes IS 'The memory request in its spec';
COMMENT ON COLUMN containers.cpu_limit_millis IS 'The CPU limit in its spec';
COMMENT ON COLUMN containers.memory_limit_bytes IS 'The memory limit in its spec';
COMMENT ON COLUMN containers.ready IS 'Whether it is ready';
COMMENT ON COLUMN containers.restarts IS 'How often it has restarted';
COMMENT ON COLUMN containers.state IS '`running`, or why it waits or has ended';
COMMENT ON COLUMN containers.last_termination_reason IS 'Why it last ended, such as OOMKilled';
COMMENT ON COLUMN containers.last_exit_code IS 'The code that it last ended with';
COMMENT ON COLUMN containers.running_digest IS 'The digest of the image that its node pulled';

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
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, pod, name, role, image, image_registry, image_repository, image_tag, image_digest, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, CAST(NULL AS BIGINT) AS until_at FROM kt_containers
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, pod, name, role, image, image_registry, image_repository, image_tag, image_digest, cpu_request_millis, memory_request_bytes, cpu_limit_millis, memory_limit_bytes, until_at FROM kt_containers_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW containers_history IS 'Each version of each row of `containers`, the current one included';
COMMENT ON COLUMN containers_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN containers_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN containers_history.pod IS 'The pod''s name';
COMMENT ON COLUMN containers_history.name IS 'The container''s name';
COMMENT ON COLUMN containers_history.role IS '`app`, `init`, `sidecar` or `ephemeral`';
COMMENT ON COLUMN containers_history.image IS 'Its image, as the pod spells it';
COMMENT ON COLUMN containers_history.image_registry IS 'The image''s registry; `docker.io` by default';
COMMENT ON COLUMN containers_history.image_repository IS 'The image''s repository, such as `library/nginx`';
COMMENT ON COLUMN containers_history.image_tag IS 'The image''s tag; `latest` with no tag and no digest';
COMMENT ON COLUMN containers_history.image_digest IS 'The digest that the pod pins the image to';
COMMENT ON COLUMN containers_history.cpu_request_millis IS 'The CPU request in its spec';
COMMENT ON COLUMN containers_history.memory_request_bytes IS 'The memory request in its spec';
COMMENT ON COLUMN containers_history.cpu_limit_millis IS 'The CPU limit in its spec';
COMMENT ON COLUMN containers_history.memory_limit_bytes IS 'The memory limit in its spec';
COMMENT ON COLUMN containers_history.valid_from IS 'When this version began';
COMMENT ON COLUMN containers_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN containers_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW deployments AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  CAST(t.selector AS jsonb) AS selector,
  t.replicas,
  t.revision,
  t.paused <> 0 AS paused,
  t.strategy,
  t.max_surge,
  t.stuck_reason,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_deployments t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW deployments IS 'Deployments, with the progress of their rollouts';
COMMENT ON COLUMN deployments.cluster IS 'The cluster''s name';
COMMENT ON COLUMN deployments.namespace IS 'The object''s namespace';
COMMENT ON COLUMN deployments.name IS 'The object''s name';
COMMENT ON COLUMN deployments.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN deployments.ready IS 'How many of its pods are ready';
COMMENT ON COLUMN deployments.desired IS 'How many pods it should have';
COMMENT ON COLUMN deployments.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN deployments.images IS 'The images in its pod template';
COMMENT ON COLUMN deployments.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN deployments.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN deployments.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN deployments.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN deployments.up_to_date IS 'How many of its pods have the present template';
COMMENT ON COLUMN deployments.available IS 'How many have been ready for long enough to count';
COMMENT ON COLUMN deployments.generation IS 'The version of its spec';
COMMENT ON COLUMN deployments.observed_generation IS 'The version that its controller has acted on';
COMMENT ON COLUMN deployments.selector IS 'The label selector of its pods';
COMMENT ON COLUMN deployments.replicas IS 'How many pods it has, of all revisions';
COMMENT ON COLUMN deployments.revision IS 'The number of its latest rollout';
COMMENT ON COLUMN deployments.paused IS 'Whether its rollout is paused';
COMMENT ON COLUMN deployments.strategy IS 'RollingUpdate or Recreate';
COMMENT ON COLUMN deployments.max_surge IS 'The extra pods that a rollout may run, such as 1 or 25%';
COMMENT ON COLUMN deployments.stuck_reason IS 'Why its rollout is stuck, such as ProgressDeadlineExceeded';
COMMENT ON COLUMN deployments.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN deployments.created_at IS 'When it was created';
COMMENT ON COLUMN deployments.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN deployments.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN deployments.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN deployments.owner_name IS 'That owner''s name';
COMMENT ON COLUMN deployments.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN deployments.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN deployments.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN deployments.labels IS 'Its labels';
COMMENT ON COLUMN deployments.annotations IS 'Its annotations, after redaction';

CREATE VIEW deployments_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  CAST(t.selector AS jsonb) AS selector,
  t.replicas,
  t.revision,
  t.paused <> 0 AS paused,
  t.strategy,
  t.max_surge,
  t.stuck_reason,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, pods_status, revision, paused, strategy, max_surge, stuck_reason, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_deployments
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, pods_status, revision, paused, strategy, max_surge, stuck_reason, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_deployments_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW deployments_history IS 'Each version of each row of `deployments`, the current one included';
COMMENT ON COLUMN deployments_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN deployments_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN deployments_history.name IS 'The object''s name';
COMMENT ON COLUMN deployments_history.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN deployments_history.ready IS 'How many of its pods are ready';
COMMENT ON COLUMN deployments_history.desired IS 'How many pods it should have';
COMMENT ON COLUMN deployments_history.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN deployments_history.images IS 'The images in its pod template';
COMMENT ON COLUMN deployments_history.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN deployments_history.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN deployments_history.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN deployments_history.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN deployments_history.up_to_date IS 'How many of its pods have the present template';
COMMENT ON COLUMN deployments_history.available IS 'How many have been ready for long enough to count';
COMMENT ON COLUMN deployments_history.generation IS 'The version of its spec';
COMMENT ON COLUMN deployments_history.observed_generation IS 'The version that its controller has acted on';
COMMENT ON COLUMN deployments_history.selector IS 'The label selector of its pods';
COMMENT ON COLUMN deployments_history.replicas IS 'How many pods it has, of all revisions';
COMMENT ON COLUMN deployments_history.revision IS 'The number of its latest rollout';
COMMENT ON COLUMN deployments_history.paused IS 'Whether its rollout is paused';
COMMENT ON COLUMN deployments_history.strategy IS 'RollingUpdate or Recreate';
COMMENT ON COLUMN deployments_history.max_surge IS 'The extra pods that a rollout may run, such as 1 or 25%';
COMMENT ON COLUMN deployments_history.stuck_reason IS 'Why its rollout is stuck, such as ProgressDeadlineExceeded';
COMMENT ON COLUMN deployments_history.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN deployments_history.created_at IS 'When it was created';
COMMENT ON COLUMN deployments_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN deployments_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN deployments_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN deployments_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN deployments_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN deployments_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN deployments_history.labels IS 'Its labels';
COMMENT ON COLUMN deployments_history.valid_from IS 'When this version began';
COMMENT ON COLUMN deployments_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN deployments_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW replicasets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.replicas,
  t.revision,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_replicasets t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW replicasets IS 'Replica sets, most of them revisions of a deployment';
COMMENT ON COLUMN replicasets.cluster IS 'The cluster''s name';
COMMENT ON COLUMN replicasets.namespace IS 'The object''s namespace';
COMMENT ON COLUMN replicasets.name IS 'The object''s name';
COMMENT ON COLUMN replicasets.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN replicasets.ready IS 'How many of its pods are ready';
COMMENT ON COLUMN replicasets.desired IS 'How many pods it should have';
COMMENT ON COLUMN replicasets.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN replicasets.images IS 'The images in its pod template';
COMMENT ON COLUMN replicasets.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN replicasets.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN replicasets.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN replicasets.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN replicasets.replicas IS 'How many pods it has';
COMMENT ON COLUMN replicasets.revision IS 'Which rollout of its deployment it is';
COMMENT ON COLUMN replicasets.created_at IS 'When it was created';
COMMENT ON COLUMN replicasets.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN replicasets.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN replicasets.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN replicasets.owner_name IS 'That owner''s name';
COMMENT ON COLUMN replicasets.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN replicasets.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN replicasets.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN replicasets.labels IS 'Its labels';
COMMENT ON COLUMN replicasets.annotations IS 'Its annotations, after redaction';

CREATE VIEW replicasets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.replicas,
  t.revision,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, replicas, revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_replicasets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, replicas, revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_replicasets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW replicasets_history IS 'Each version of each row of `replicasets`, the current one included';
COMMENT ON COLUMN replicasets_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN replicasets_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN replicasets_history.name IS 'The object''s name';
COMMENT ON COLUMN replicasets_history.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN replicasets_history.ready IS 'How many of its pods are ready';
COMMENT ON COLUMN replicasets_history.desired IS 'How many pods it should have';
COMMENT ON COLUMN replicasets_history.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN replicasets_history.images IS 'The images in its pod template';
COMMENT ON COLUMN replicasets_history.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN replicasets_history.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN replicasets_history.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN replicasets_history.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN replicasets_history.replicas IS 'How many pods it has';
COMMENT ON COLUMN replicasets_history.revision IS 'Which rollout of its deployment it is';
COMMENT ON COLUMN replicasets_history.created_at IS 'When it was created';
COMMENT ON COLUMN replicasets_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN replicasets_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN replicasets_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN replicasets_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN replicasets_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN replicasets_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN replicasets_history.labels IS 'Its labels';
COMMENT ON COLUMN replicasets_history.valid_from IS 'When this version began';
COMMENT ON COLUMN replicasets_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN replicasets_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW statefulsets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  CAST(t.selector AS jsonb) AS selector,
  t.replicas,
  t.strategy,
  t.current_revision,
  t.update_revision,
  t.service,
  CAST(t.claim_templates AS jsonb) AS claim_templates,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_statefulsets t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW statefulsets IS 'Stateful sets, with the progress of their rollouts';
COMMENT ON COLUMN statefulsets.cluster IS 'The cluster''s name';
COMMENT ON COLUMN statefulsets.namespace IS 'The object''s namespace';
COMMENT ON COLUMN statefulsets.name IS 'The object''s name';
COMMENT ON COLUMN statefulsets.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN statefulsets.ready IS 'How many of its pods are ready';
COMMENT ON COLUMN statefulsets.desired IS 'How many pods it should have';
COMMENT ON COLUMN statefulsets.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN statefulsets.images IS 'The images in its pod template';
COMMENT ON COLUMN statefulsets.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN statefulsets.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN statefulsets.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN statefulsets.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN statefulsets.up_to_date IS 'How many of its pods have the present template';
COMMENT ON COLUMN statefulsets.available IS 'How many have been ready for long enough to count';
COMMENT ON COLUMN statefulsets.generation IS 'The version of its spec';
COMMENT ON COLUMN statefulsets.observed_generation IS 'The version that its controller has acted on';
COMMENT ON COLUMN statefulsets.selector IS 'The label selector of its pods';
COMMENT ON COLUMN statefulsets.replicas IS 'How many pods it has, of all revisions';
COMMENT ON COLUMN statefulsets.strategy IS 'RollingUpdate or OnDelete';
COMMENT ON COLUMN statefulsets.current_revision IS 'The revision that it is rolling out from';
COMMENT ON COLUMN statefulsets.update_revision IS 'The revision that it is rolling out to';
COMMENT ON COLUMN statefulsets.service IS 'The service that names its pods';
COMMENT ON COLUMN statefulsets.claim_templates IS 'Its claim templates; each pod has a claim named `TEMPLATE-NAME-ORDINAL`';
COMMENT ON COLUMN statefulsets.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN statefulsets.created_at IS 'When it was created';
COMMENT ON COLUMN statefulsets.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN statefulsets.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN statefulsets.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN statefulsets.owner_name IS 'That owner''s name';
COMMENT ON COLUMN statefulsets.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN statefulsets.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN statefulsets.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN statefulsets.labels IS 'Its labels';
COMMENT ON COLUMN statefulsets.annotations IS 'Its annotations, after redaction';

CREATE VIEW statefulsets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  CAST(t.selector AS jsonb) AS selector,
  t.replicas,
  t.strategy,
  t.current_revision,
  t.update_revision,
  t.service,
  CAST(t.claim_templates AS jsonb) AS claim_templates,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, strategy, current_revision, update_revision, service, claim_templates, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_statefulsets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, replicas, strategy, current_revision, update_revision, service, claim_templates, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_statefulsets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW statefulsets_history IS 'Each version of each row of `statefulsets`, the current one included';
COMMENT ON COLUMN statefulsets_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN statefulsets_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN statefulsets_history.name IS 'The object''s name';
COMMENT ON COLUMN statefulsets_history.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN statefulsets_history.ready IS 'How many of its pods are ready';
COMMENT ON COLUMN statefulsets_history.desired IS 'How many pods it should have';
COMMENT ON COLUMN statefulsets_history.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN statefulsets_history.images IS 'The images in its pod template';
COMMENT ON COLUMN statefulsets_history.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN statefulsets_history.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN statefulsets_history.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN statefulsets_history.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN statefulsets_history.up_to_date IS 'How many of its pods have the present template';
COMMENT ON COLUMN statefulsets_history.available IS 'How many have been ready for long enough to count';
COMMENT ON COLUMN statefulsets_history.generation IS 'The version of its spec';
COMMENT ON COLUMN statefulsets_history.observed_generation IS 'The version that its controller has acted on';
COMMENT ON COLUMN statefulsets_history.selector IS 'The label selector of its pods';
COMMENT ON COLUMN statefulsets_history.replicas IS 'How many pods it has, of all revisions';
COMMENT ON COLUMN statefulsets_history.strategy IS 'RollingUpdate or OnDelete';
COMMENT ON COLUMN statefulsets_history.current_revision IS 'The revision that it is rolling out from';
COMMENT ON COLUMN statefulsets_history.update_revision IS 'The revision that it is rolling out to';
COMMENT ON COLUMN statefulsets_history.service IS 'The service that names its pods';
COMMENT ON COLUMN statefulsets_history.claim_templates IS 'Its claim templates; each pod has a claim named `TEMPLATE-NAME-ORDINAL`';
COMMENT ON COLUMN statefulsets_history.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN statefulsets_history.created_at IS 'When it was created';
COMMENT ON COLUMN statefulsets_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN statefulsets_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN statefulsets_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN statefulsets_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN statefulsets_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN statefulsets_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN statefulsets_history.labels IS 'Its labels';
COMMENT ON COLUMN statefulsets_history.valid_from IS 'When this version began';
COMMENT ON COLUMN statefulsets_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN statefulsets_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW daemonsets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  CAST(t.selector AS jsonb) AS selector,
  t.misscheduled,
  t.strategy,
  CAST(t.node_selector AS jsonb) AS node_selector,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_daemonsets t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW daemonsets IS 'Daemon sets, with the progress of their rollouts';
COMMENT ON COLUMN daemonsets.cluster IS 'The cluster''s name';
COMMENT ON COLUMN daemonsets.namespace IS 'The object''s namespace';
COMMENT ON COLUMN daemonsets.name IS 'The object''s name';
COMMENT ON COLUMN daemonsets.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN daemonsets.ready IS 'How many nodes have its pod ready';
COMMENT ON COLUMN daemonsets.desired IS 'How many nodes should run its pod';
COMMENT ON COLUMN daemonsets.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN daemonsets.images IS 'The images in its pod template';
COMMENT ON COLUMN daemonsets.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN daemonsets.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN daemonsets.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN daemonsets.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN daemonsets.up_to_date IS 'How many of its pods have the present template';
COMMENT ON COLUMN daemonsets.available IS 'How many have been ready for long enough to count';
COMMENT ON COLUMN daemonsets.generation IS 'The version of its spec';
COMMENT ON COLUMN daemonsets.observed_generation IS 'The version that its controller has acted on';
COMMENT ON COLUMN daemonsets.selector IS 'The label selector of its pods';
COMMENT ON COLUMN daemonsets.misscheduled IS 'How many nodes run its pod but should not';
COMMENT ON COLUMN daemonsets.strategy IS 'RollingUpdate or OnDelete';
COMMENT ON COLUMN daemonsets.node_selector IS 'The labels of the nodes that it runs on';
COMMENT ON COLUMN daemonsets.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN daemonsets.created_at IS 'When it was created';
COMMENT ON COLUMN daemonsets.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN daemonsets.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN daemonsets.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN daemonsets.owner_name IS 'That owner''s name';
COMMENT ON COLUMN daemonsets.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN daemonsets.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN daemonsets.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN daemonsets.labels IS 'Its labels';
COMMENT ON COLUMN daemonsets.annotations IS 'Its annotations, after redaction';

CREATE VIEW daemonsets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.up_to_date,
  t.available,
  t.generation,
  t.observed_generation,
  CAST(t.selector AS jsonb) AS selector,
  t.misscheduled,
  t.strategy,
  CAST(t.node_selector AS jsonb) AS node_selector,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, misscheduled, strategy, node_selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_daemonsets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, up_to_date, available, generation, observed_generation, selector, misscheduled, strategy, node_selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_daemonsets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW daemonsets_history IS 'Each version of each row of `daemonsets`, the current one included';
COMMENT ON COLUMN daemonsets_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN daemonsets_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN daemonsets_history.name IS 'The object''s name';
COMMENT ON COLUMN daemonsets_history.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN daemonsets_history.ready IS 'How many nodes have its pod ready';
COMMENT ON COLUMN daemonsets_history.desired IS 'How many nodes should run its pod';
COMMENT ON COLUMN daemonsets_history.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN daemonsets_history.images IS 'The images in its pod template';
COMMENT ON COLUMN daemonsets_history.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN daemonsets_history.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN daemonsets_history.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN daemonsets_history.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN daemonsets_history.up_to_date IS 'How many of its pods have the present template';
COMMENT ON COLUMN daemonsets_history.available IS 'How many have been ready for long enough to count';
COMMENT ON COLUMN daemonsets_history.generation IS 'The version of its spec';
COMMENT ON COLUMN daemonsets_history.observed_generation IS 'The version that its controller has acted on';
COMMENT ON COLUMN daemonsets_history.selector IS 'The label selector of its pods';
COMMENT ON COLUMN daemonsets_history.misscheduled IS 'How many nodes run its pod but should not';
COMMENT ON COLUMN daemonsets_history.strategy IS 'RollingUpdate or OnDelete';
COMMENT ON COLUMN daemonsets_history.node_selector IS 'The labels of the nodes that it runs on';
COMMENT ON COLUMN daemonsets_history.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN daemonsets_history.created_at IS 'When it was created';
COMMENT ON COLUMN daemonsets_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN daemonsets_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN daemonsets_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN daemonsets_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN daemonsets_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN daemonsets_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN daemonsets_history.labels IS 'Its labels';
COMMENT ON COLUMN daemonsets_history.valid_from IS 'When this version began';
COMMENT ON COLUMN daemonsets_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN daemonsets_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW jobs AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.active,
  t.failed,
  t.suspended <> 0 AS suspended,
  to_timestamp(t.started_at / 1000.0::float8) AS started_at,
  to_timestamp(t.finished_at / 1000.0::float8) AS finished_at,
  t.failure_reason,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_jobs t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW jobs IS 'Jobs, which run pods to completion';
COMMENT ON COLUMN jobs.cluster IS 'The cluster''s name';
COMMENT ON COLUMN jobs.namespace IS 'The object''s namespace';
COMMENT ON COLUMN jobs.name IS 'The object''s name';
COMMENT ON COLUMN jobs.status IS '`completed` or `failed` once a condition says so, otherwise `running`';
COMMENT ON COLUMN jobs.ready IS 'How many of its pods have succeeded';
COMMENT ON COLUMN jobs.desired IS 'How many pods must succeed';
COMMENT ON COLUMN jobs.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN jobs.images IS 'The images in its pod template';
COMMENT ON COLUMN jobs.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN jobs.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN jobs.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN jobs.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN jobs.active IS 'How many of its pods are pending or running';
COMMENT ON COLUMN jobs.failed IS 'How many of its pods have failed';
COMMENT ON COLUMN jobs.suspended IS 'Whether it is told to run no pods';
COMMENT ON COLUMN jobs.started_at IS 'When it started, or was last resumed';
COMMENT ON COLUMN jobs.finished_at IS 'When it completed or failed';
COMMENT ON COLUMN jobs.failure_reason IS 'Why it failed, such as BackoffLimitExceeded';
COMMENT ON COLUMN jobs.created_at IS 'When it was created';
COMMENT ON COLUMN jobs.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN jobs.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN jobs.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN jobs.owner_name IS 'That owner''s name';
COMMENT ON COLUMN jobs.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN jobs.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN jobs.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN jobs.labels IS 'Its labels';
COMMENT ON COLUMN jobs.annotations IS 'Its annotations, after redaction';

CREATE VIEW jobs_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.active,
  t.failed,
  t.suspended <> 0 AS suspended,
  to_timestamp(t.started_at / 1000.0::float8) AS started_at,
  to_timestamp(t.finished_at / 1000.0::float8) AS finished_at,
  t.failure_reason,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, active, failed, suspended, started_at, finished_at, failure_reason, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_jobs
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, active, failed, suspended, started_at, finished_at, failure_reason, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_jobs_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW jobs_history IS 'Each version of each row of `jobs`, the current one included';
COMMENT ON COLUMN jobs_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN jobs_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN jobs_history.name IS 'The object''s name';
COMMENT ON COLUMN jobs_history.status IS '`completed` or `failed` once a condition says so, otherwise `running`';
COMMENT ON COLUMN jobs_history.ready IS 'How many of its pods have succeeded';
COMMENT ON COLUMN jobs_history.desired IS 'How many pods must succeed';
COMMENT ON COLUMN jobs_history.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN jobs_history.images IS 'The images in its pod template';
COMMENT ON COLUMN jobs_history.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN jobs_history.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN jobs_history.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN jobs_history.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN jobs_history.active IS 'How many of its pods are pending or running';
COMMENT ON COLUMN jobs_history.failed IS 'How many of its pods have failed';
COMMENT ON COLUMN jobs_history.suspended IS 'Whether it is told to run no pods';
COMMENT ON COLUMN jobs_history.started_at IS 'When it started, or was last resumed';
COMMENT ON COLUMN jobs_history.finished_at IS 'When it completed or failed';
COMMENT ON COLUMN jobs_history.failure_reason IS 'Why it failed, such as BackoffLimitExceeded';
COMMENT ON COLUMN jobs_history.created_at IS 'When it was created';
COMMENT ON COLUMN jobs_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN jobs_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN jobs_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN jobs_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN jobs_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN jobs_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN jobs_history.labels IS 'Its labels';
COMMENT ON COLUMN jobs_history.valid_from IS 'When this version began';
COMMENT ON COLUMN jobs_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN jobs_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW cronjobs AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.schedule,
  t.time_zone,
  t.suspended <> 0 AS suspended,
  t.concurrency_policy,
  t.active,
  to_timestamp(t.last_scheduled_at / 1000.0::float8) AS last_scheduled_at,
  to_timestamp(t.last_succeeded_at / 1000.0::float8) AS last_succeeded_at,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_cronjobs t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW cronjobs IS 'Cron jobs, which start jobs on a schedule';
COMMENT ON COLUMN cronjobs.cluster IS 'The cluster''s name';
COMMENT ON COLUMN cronjobs.namespace IS 'The object''s namespace';
COMMENT ON COLUMN cronjobs.name IS 'The object''s name';
COMMENT ON COLUMN cronjobs.status IS '`paused` if it is suspended, otherwise `running`';
COMMENT ON COLUMN cronjobs.ready IS 'Always null, since a cron job keeps no number of pods';
COMMENT ON COLUMN cronjobs.desired IS 'Always null, since a cron job keeps no number of pods';
COMMENT ON COLUMN cronjobs.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN cronjobs.images IS 'The images in its pod template';
COMMENT ON COLUMN cronjobs.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN cronjobs.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN cronjobs.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN cronjobs.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN cronjobs.schedule IS 'When it runs, in cron''s notation';
COMMENT ON COLUMN cronjobs.time_zone IS 'The zone of that schedule';
COMMENT ON COLUMN cronjobs.suspended IS 'Whether it is told to start no jobs';
COMMENT ON COLUMN cronjobs.concurrency_policy IS 'Allow, Forbid or Replace';
COMMENT ON COLUMN cronjobs.active IS 'How many of its jobs are running';
COMMENT ON COLUMN cronjobs.last_scheduled_at IS 'When it last started a job';
COMMENT ON COLUMN cronjobs.last_succeeded_at IS 'When one of its jobs last succeeded';
COMMENT ON COLUMN cronjobs.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN cronjobs.created_at IS 'When it was created';
COMMENT ON COLUMN cronjobs.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN cronjobs.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN cronjobs.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN cronjobs.owner_name IS 'That owner''s name';
COMMENT ON COLUMN cronjobs.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN cronjobs.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN cronjobs.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN cronjobs.labels IS 'Its labels';
COMMENT ON COLUMN cronjobs.annotations IS 'Its annotations, after redaction';

CREATE VIEW cronjobs_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.ready,
  t.desired,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  CAST(t.images AS jsonb) AS images,
  CAST(t.claims AS jsonb) AS claims,
  t.pod_cpu_request_millis,
  t.pod_memory_request_bytes,
  t.unbounded <> 0 AS unbounded,
  t.schedule,
  t.time_zone,
  t.suspended <> 0 AS suspended,
  t.concurrency_policy,
  t.active,
  to_timestamp(t.last_scheduled_at / 1000.0::float8) AS last_scheduled_at,
  to_timestamp(t.last_succeeded_at / 1000.0::float8) AS last_succeeded_at,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, schedule, time_zone, suspended, concurrency_policy, active, last_scheduled_at, last_succeeded_at, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_cronjobs
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, ready, desired, updated_at, images, claims, pod_cpu_request_millis, pod_memory_request_bytes, unbounded, schedule, time_zone, suspended, concurrency_policy, active, last_scheduled_at, last_succeeded_at, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_cronjobs_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW cronjobs_history IS 'Each version of each row of `cronjobs`, the current one included';
COMMENT ON COLUMN cronjobs_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN cronjobs_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN cronjobs_history.name IS 'The object''s name';
COMMENT ON COLUMN cronjobs_history.status IS '`paused` if it is suspended, otherwise `running`';
COMMENT ON COLUMN cronjobs_history.ready IS 'Always null, since a cron job keeps no number of pods';
COMMENT ON COLUMN cronjobs_history.desired IS 'Always null, since a cron job keeps no number of pods';
COMMENT ON COLUMN cronjobs_history.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN cronjobs_history.images IS 'The images in its pod template';
COMMENT ON COLUMN cronjobs_history.claims IS 'The claims that its pod template names';
COMMENT ON COLUMN cronjobs_history.pod_cpu_request_millis IS 'The CPU that its template requests for one pod';
COMMENT ON COLUMN cronjobs_history.pod_memory_request_bytes IS 'The memory that it requests for one pod';
COMMENT ON COLUMN cronjobs_history.unbounded IS 'Whether its template lacks a CPU or memory limit';
COMMENT ON COLUMN cronjobs_history.schedule IS 'When it runs, in cron''s notation';
COMMENT ON COLUMN cronjobs_history.time_zone IS 'The zone of that schedule';
COMMENT ON COLUMN cronjobs_history.suspended IS 'Whether it is told to start no jobs';
COMMENT ON COLUMN cronjobs_history.concurrency_policy IS 'Allow, Forbid or Replace';
COMMENT ON COLUMN cronjobs_history.active IS 'How many of its jobs are running';
COMMENT ON COLUMN cronjobs_history.last_scheduled_at IS 'When it last started a job';
COMMENT ON COLUMN cronjobs_history.last_succeeded_at IS 'When one of its jobs last succeeded';
COMMENT ON COLUMN cronjobs_history.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN cronjobs_history.created_at IS 'When it was created';
COMMENT ON COLUMN cronjobs_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN cronjobs_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN cronjobs_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN cronjobs_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN cronjobs_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN cronjobs_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN cronjobs_history.labels IS 'Its labels';
COMMENT ON COLUMN cronjobs_history.valid_from IS 'When this version began';
COMMENT ON COLUMN cronjobs_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN cronjobs_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW services AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.cluster_ip,
  CAST(t.external_addresses AS jsonb) AS external_addresses,
  CAST(t.ports AS jsonb) AS ports,
  t.node_ports,
  CAST(t.selector AS jsonb) AS selector,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_services t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW services IS 'Services, with their addresses and ports';
COMMENT ON COLUMN services.cluster IS 'The cluster''s name';
COMMENT ON COLUMN services.namespace IS 'The object''s namespace';
COMMENT ON COLUMN services.name IS 'The object''s name';
COMMENT ON COLUMN services.type IS 'ClusterIP, NodePort, LoadBalancer or ExternalName';
COMMENT ON COLUMN services.cluster_ip IS 'Its address in the cluster; `None` if it is headless';
COMMENT ON COLUMN services.external_addresses IS 'Its load balancer''s addresses, external IPs or external name';
COMMENT ON COLUMN services.ports IS 'Its ports as kubectl shows them, such as `80:30080/TCP`';
COMMENT ON COLUMN services.node_ports IS 'How many node ports it takes, as quotas count them';
COMMENT ON COLUMN services.selector IS 'The labels of its pods; null if it selects none';
COMMENT ON COLUMN services.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN services.created_at IS 'When it was created';
COMMENT ON COLUMN services.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN services.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN services.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN services.owner_name IS 'That owner''s name';
COMMENT ON COLUMN services.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN services.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN services.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN services.labels IS 'Its labels';
COMMENT ON COLUMN services.annotations IS 'Its annotations, after redaction';

CREATE VIEW services_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.cluster_ip,
  CAST(t.external_addresses AS jsonb) AS external_addresses,
  CAST(t.ports AS jsonb) AS ports,
  t.node_ports,
  CAST(t.selector AS jsonb) AS selector,
  t.helm_release,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, cluster_ip, external_addresses, ports, node_ports, selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_services
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, cluster_ip, external_addresses, ports, node_ports, selector, helm_release, helm_chart, helm_chart_version, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_services_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW services_history IS 'Each version of each row of `services`, the current one included';
COMMENT ON COLUMN services_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN services_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN services_history.name IS 'The object''s name';
COMMENT ON COLUMN services_history.type IS 'ClusterIP, NodePort, LoadBalancer or ExternalName';
COMMENT ON COLUMN services_history.cluster_ip IS 'Its address in the cluster; `None` if it is headless';
COMMENT ON COLUMN services_history.external_addresses IS 'Its load balancer''s addresses, external IPs or external name';
COMMENT ON COLUMN services_history.ports IS 'Its ports as kubectl shows them, such as `80:30080/TCP`';
COMMENT ON COLUMN services_history.node_ports IS 'How many node ports it takes, as quotas count them';
COMMENT ON COLUMN services_history.selector IS 'The labels of its pods; null if it selects none';
COMMENT ON COLUMN services_history.helm_release IS 'The Helm release in its namespace that it belongs to';
COMMENT ON COLUMN services_history.created_at IS 'When it was created';
COMMENT ON COLUMN services_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN services_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN services_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN services_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN services_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN services_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN services_history.labels IS 'Its labels';
COMMENT ON COLUMN services_history.valid_from IS 'When this version began';
COMMENT ON COLUMN services_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN services_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW ingresses AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.ingress_class,
  CAST(t.hosts AS jsonb) AS hosts,
  CAST(t.addresses AS jsonb) AS addresses,
  t.tls <> 0 AS tls,
  CAST(t.tls_secrets AS jsonb) AS tls_secrets,
  CAST(t.services AS jsonb) AS services,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_ingresses t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW ingresses IS 'Ingresses, with their hosts and the services behind them';
COMMENT ON COLUMN ingresses.cluster IS 'The cluster''s name';
COMMENT ON COLUMN ingresses.namespace IS 'The object''s namespace';
COMMENT ON COLUMN ingresses.name IS 'The object''s name';
COMMENT ON COLUMN ingresses.ingress_class IS 'Its class, from its spec or the older annotation';
COMMENT ON COLUMN ingresses.hosts IS 'The hosts of its rules; `*` for a rule with none';
COMMENT ON COLUMN ingresses.addresses IS 'Its load balancer''s addresses';
COMMENT ON COLUMN ingresses.tls IS 'Whether it terminates TLS';
COMMENT ON COLUMN ingresses.tls_secrets IS 'The secrets that hold its certificates';
COMMENT ON COLUMN ingresses.services IS 'The services that it routes to';
COMMENT ON COLUMN ingresses.created_at IS 'When it was created';
COMMENT ON COLUMN ingresses.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN ingresses.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN ingresses.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN ingresses.owner_name IS 'That owner''s name';
COMMENT ON COLUMN ingresses.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN ingresses.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN ingresses.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN ingresses.labels IS 'Its labels';
COMMENT ON COLUMN ingresses.annotations IS 'Its annotations, after redaction';

CREATE VIEW ingresses_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.ingress_class,
  CAST(t.hosts AS jsonb) AS hosts,
  CAST(t.addresses AS jsonb) AS addresses,
  t.tls <> 0 AS tls,
  CAST(t.tls_secrets AS jsonb) AS tls_secrets,
  CAST(t.services AS jsonb) AS services,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ingress_class, hosts, addresses, tls, tls_secrets, services, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_ingresses
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ingress_class, hosts, addresses, tls, tls_secrets, services, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_ingresses_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW ingresses_history IS 'Each version of each row of `ingresses`, the current one included';
COMMENT ON COLUMN ingresses_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN ingresses_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN ingresses_history.name IS 'The object''s name';
COMMENT ON COLUMN ingresses_history.ingress_class IS 'Its class, from its spec or the older annotation';
COMMENT ON COLUMN ingresses_history.hosts IS 'The hosts of its rules; `*` for a rule with none';
COMMENT ON COLUMN ingresses_history.addresses IS 'Its load balancer''s addresses';
COMMENT ON COLUMN ingresses_history.tls IS 'Whether it terminates TLS';
COMMENT ON COLUMN ingresses_history.tls_secrets IS 'The secrets that hold its certificates';
COMMENT ON COLUMN ingresses_history.services IS 'The services that it routes to';
COMMENT ON COLUMN ingresses_history.created_at IS 'When it was created';
COMMENT ON COLUMN ingresses_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN ingresses_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN ingresses_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN ingresses_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN ingresses_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN ingresses_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN ingresses_history.labels IS 'Its labels';
COMMENT ON COLUMN ingresses_history.valid_from IS 'When this version began';
COMMENT ON COLUMN ingresses_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN ingresses_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW persistentvolumes AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.capacity_bytes,
  t.reclaim_policy,
  t.claim_namespace,
  t.claim,
  t.storage_class,
  CAST(t.access_modes AS jsonb) AS access_modes,
  t.volume_mode,
  t.phase,
  to_timestamp(t.phase_changed_at / 1000.0::float8) AS phase_changed_at,
  t.csi_driver,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_persistentvolumes t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW persistentvolumes IS 'Persistent volumes, with the claims that hold them';
COMMENT ON COLUMN persistentvolumes.cluster IS 'The cluster''s name';
COMMENT ON COLUMN persistentvolumes.name IS 'The object''s name';
COMMENT ON COLUMN persistentvolumes.status IS '`pending`, `available`, `bound`, `released` or `failed`';
COMMENT ON COLUMN persistentvolumes.capacity_bytes IS 'Its size';
COMMENT ON COLUMN persistentvolumes.reclaim_policy IS 'What becomes of it once released: Retain or Delete';
COMMENT ON COLUMN persistentvolumes.claim_namespace IS 'The namespace of its claim';
COMMENT ON COLUMN persistentvolumes.claim IS 'The claim that holds it, or last did';
COMMENT ON COLUMN persistentvolumes.storage_class IS 'Its class; the beta annotation overrides the spec';
COMMENT ON COLUMN persistentvolumes.access_modes IS 'How it can be mounted, such as ReadWriteOnce';
COMMENT ON COLUMN persistentvolumes.volume_mode IS 'Filesystem or Block';
COMMENT ON COLUMN persistentvolumes.phase IS 'Its phase, as Kubernetes spells it';
COMMENT ON COLUMN persistentvolumes.phase_changed_at IS 'When it entered that phase';
COMMENT ON COLUMN persistentvolumes.csi_driver IS 'The CSI driver that provides it';
COMMENT ON COLUMN persistentvolumes.created_at IS 'When it was created';
COMMENT ON COLUMN persistentvolumes.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN persistentvolumes.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN persistentvolumes.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN persistentvolumes.owner_name IS 'That owner''s name';
COMMENT ON COLUMN persistentvolumes.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN persistentvolumes.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN persistentvolumes.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN persistentvolumes.labels IS 'Its labels';
COMMENT ON COLUMN persistentvolumes.annotations IS 'Its annotations, after redaction';

CREATE VIEW persistentvolumes_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.capacity_bytes,
  t.reclaim_policy,
  t.claim_namespace,
  t.claim,
  t.storage_class,
  CAST(t.access_modes AS jsonb) AS access_modes,
  t.volume_mode,
  t.phase,
  to_timestamp(t.phase_changed_at / 1000.0::float8) AS phase_changed_at,
  t.csi_driver,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, capacity_bytes, reclaim_policy, claim_namespace, claim, storage_class, access_modes, volume_mode, phase, phase_changed_at, csi_driver, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_persistentvolumes
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, capacity_bytes, reclaim_policy, claim_namespace, claim, storage_class, access_modes, volume_mode, phase, phase_changed_at, csi_driver, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_persistentvolumes_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW persistentvolumes_history IS 'Each version of each row of `persistentvolumes`, the current one included';
COMMENT ON COLUMN persistentvolumes_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN persistentvolumes_history.name IS 'The object''s name';
COMMENT ON COLUMN persistentvolumes_history.status IS '`pending`, `available`, `bound`, `released` or `failed`';
COMMENT ON COLUMN persistentvolumes_history.capacity_bytes IS 'Its size';
COMMENT ON COLUMN persistentvolumes_history.reclaim_policy IS 'What becomes of it once released: Retain or Delete';
COMMENT ON COLUMN persistentvolumes_history.claim_namespace IS 'The namespace of its claim';
COMMENT ON COLUMN persistentvolumes_history.claim IS 'The claim that holds it, or last did';
COMMENT ON COLUMN persistentvolumes_history.storage_class IS 'Its class; the beta annotation overrides the spec';
COMMENT ON COLUMN persistentvolumes_history.access_modes IS 'How it can be mounted, such as ReadWriteOnce';
COMMENT ON COLUMN persistentvolumes_history.volume_mode IS 'Filesystem or Block';
COMMENT ON COLUMN persistentvolumes_history.phase IS 'Its phase, as Kubernetes spells it';
COMMENT ON COLUMN persistentvolumes_history.phase_changed_at IS 'When it entered that phase';
COMMENT ON COLUMN persistentvolumes_history.csi_driver IS 'The CSI driver that provides it';
COMMENT ON COLUMN persistentvolumes_history.created_at IS 'When it was created';
COMMENT ON COLUMN persistentvolumes_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN persistentvolumes_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN persistentvolumes_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN persistentvolumes_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN persistentvolumes_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN persistentvolumes_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN persistentvolumes_history.labels IS 'Its labels';
COMMENT ON COLUMN persistentvolumes_history.valid_from IS 'When this version began';
COMMENT ON COLUMN persistentvolumes_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN persistentvolumes_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW persistentvolumeclaims AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.volume,
  t.capacity_bytes,
  t.request_bytes,
  t.storage_class,
  CAST(t.access_modes AS jsonb) AS access_modes,
  t.volume_mode,
  t.phase,
  CAST(t.attributes_classes AS jsonb) AS attributes_classes,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_persistentvolumeclaims t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW persistentvolumeclaims IS 'Claims on persistent volumes';
COMMENT ON COLUMN persistentvolumeclaims.cluster IS 'The cluster''s name';
COMMENT ON COLUMN persistentvolumeclaims.namespace IS 'The object''s namespace';
COMMENT ON COLUMN persistentvolumeclaims.name IS 'The object''s name';
COMMENT ON COLUMN persistentvolumeclaims.status IS '`bound`, `lost` or `pending`';
COMMENT ON COLUMN persistentvolumeclaims.volume IS 'The volume that it is bound to';
COMMENT ON COLUMN persistentvolumeclaims.capacity_bytes IS 'The size of that volume';
COMMENT ON COLUMN persistentvolumeclaims.request_bytes IS 'The size that quotas count: its request, or what is allocated if that is more';
COMMENT ON COLUMN persistentvolumeclaims.storage_class IS 'Its class; the beta annotation overrides the spec';
COMMENT ON COLUMN persistentvolumeclaims.access_modes IS 'How it can be mounted, such as ReadWriteOnce';
COMMENT ON COLUMN persistentvolumeclaims.volume_mode IS 'Filesystem or Block';
COMMENT ON COLUMN persistentvolumeclaims.phase IS 'Its phase, as Kubernetes spells it';
COMMENT ON COLUMN persistentvolumeclaims.attributes_classes IS 'The volume attributes classes that it asks for, has, or is moving to';
COMMENT ON COLUMN persistentvolumeclaims.created_at IS 'When it was created';
COMMENT ON COLUMN persistentvolumeclaims.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN persistentvolumeclaims.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN persistentvolumeclaims.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN persistentvolumeclaims.owner_name IS 'That owner''s name';
COMMENT ON COLUMN persistentvolumeclaims.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN persistentvolumeclaims.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN persistentvolumeclaims.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN persistentvolumeclaims.labels IS 'Its labels';
COMMENT ON COLUMN persistentvolumeclaims.annotations IS 'Its annotations, after redaction';

CREATE VIEW persistentvolumeclaims_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.volume,
  t.capacity_bytes,
  t.request_bytes,
  t.storage_class,
  CAST(t.access_modes AS jsonb) AS access_modes,
  t.volume_mode,
  t.phase,
  CAST(t.attributes_classes AS jsonb) AS attributes_classes,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, volume, capacity_bytes, request_bytes, storage_class, access_modes, volume_mode, phase, attributes_classes, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_persistentvolumeclaims
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, volume, capacity_bytes, request_bytes, storage_class, access_modes, volume_mode, phase, attributes_classes, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_persistentvolumeclaims_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW persistentvolumeclaims_history IS 'Each version of each row of `persistentvolumeclaims`, the current one included';
COMMENT ON COLUMN persistentvolumeclaims_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN persistentvolumeclaims_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN persistentvolumeclaims_history.name IS 'The object''s name';
COMMENT ON COLUMN persistentvolumeclaims_history.status IS '`bound`, `lost` or `pending`';
COMMENT ON COLUMN persistentvolumeclaims_history.volume IS 'The volume that it is bound to';
COMMENT ON COLUMN persistentvolumeclaims_history.capacity_bytes IS 'The size of that volume';
COMMENT ON COLUMN persistentvolumeclaims_history.request_bytes IS 'The size that quotas count: its request, or what is allocated if that is more';
COMMENT ON COLUMN persistentvolumeclaims_history.storage_class IS 'Its class; the beta annotation overrides the spec';
COMMENT ON COLUMN persistentvolumeclaims_history.access_modes IS 'How it can be mounted, such as ReadWriteOnce';
COMMENT ON COLUMN persistentvolumeclaims_history.volume_mode IS 'Filesystem or Block';
COMMENT ON COLUMN persistentvolumeclaims_history.phase IS 'Its phase, as Kubernetes spells it';
COMMENT ON COLUMN persistentvolumeclaims_history.attributes_classes IS 'The volume attributes classes that it asks for, has, or is moving to';
COMMENT ON COLUMN persistentvolumeclaims_history.created_at IS 'When it was created';
COMMENT ON COLUMN persistentvolumeclaims_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN persistentvolumeclaims_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN persistentvolumeclaims_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN persistentvolumeclaims_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN persistentvolumeclaims_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN persistentvolumeclaims_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN persistentvolumeclaims_history.labels IS 'Its labels';
COMMENT ON COLUMN persistentvolumeclaims_history.valid_from IS 'When this version began';
COMMENT ON COLUMN persistentvolumeclaims_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN persistentvolumeclaims_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW storageclasses AS SELECT
  c.name AS cluster,
  t.name,
  t.is_default <> 0 AS is_default,
  t.provisioner,
  t.reclaim_policy,
  t.binding_mode,
  t.allows_expansion <> 0 AS allows_expansion,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_storageclasses t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW storageclasses IS 'Storage classes';
COMMENT ON COLUMN storageclasses.cluster IS 'The cluster''s name';
COMMENT ON COLUMN storageclasses.name IS 'The object''s name';
COMMENT ON COLUMN storageclasses.is_default IS 'Whether claims that name no class get it';
COMMENT ON COLUMN storageclasses.provisioner IS 'What creates its volumes';
COMMENT ON COLUMN storageclasses.reclaim_policy IS 'What becomes of released volumes: Retain or Delete';
COMMENT ON COLUMN storageclasses.binding_mode IS 'Immediate or WaitForFirstConsumer';
COMMENT ON COLUMN storageclasses.allows_expansion IS 'Whether its volumes can grow';
COMMENT ON COLUMN storageclasses.created_at IS 'When it was created';
COMMENT ON COLUMN storageclasses.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN storageclasses.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN storageclasses.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN storageclasses.owner_name IS 'That owner''s name';
COMMENT ON COLUMN storageclasses.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN storageclasses.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN storageclasses.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN storageclasses.labels IS 'Its labels';
COMMENT ON COLUMN storageclasses.annotations IS 'Its annotations, after redaction';

CREATE VIEW storageclasses_history AS SELECT
  c.name AS cluster,
  t.name,
  t.is_default <> 0 AS is_default,
  t.provisioner,
  t.reclaim_policy,
  t.binding_mode,
  t.allows_expansion <> 0 AS allows_expansion,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, is_default, provisioner, reclaim_policy, binding_mode, allows_expansion, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_storageclasses
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, is_default, provisioner, reclaim_policy, binding_mode, allows_expansion, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_storageclasses_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW storageclasses_history IS 'Each version of each row of `storageclasses`, the current one included';
COMMENT ON COLUMN storageclasses_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN storageclasses_history.name IS 'The object''s name';
COMMENT ON COLUMN storageclasses_history.is_default IS 'Whether claims that name no class get it';
COMMENT ON COLUMN storageclasses_history.provisioner IS 'What creates its volumes';
COMMENT ON COLUMN storageclasses_history.reclaim_policy IS 'What becomes of released volumes: Retain or Delete';
COMMENT ON COLUMN storageclasses_history.binding_mode IS 'Immediate or WaitForFirstConsumer';
COMMENT ON COLUMN storageclasses_history.allows_expansion IS 'Whether its volumes can grow';
COMMENT ON COLUMN storageclasses_history.created_at IS 'When it was created';
COMMENT ON COLUMN storageclasses_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN storageclasses_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN storageclasses_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN storageclasses_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN storageclasses_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN storageclasses_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN storageclasses_history.labels IS 'Its labels';
COMMENT ON COLUMN storageclasses_history.valid_from IS 'When this version began';
COMMENT ON COLUMN storageclasses_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN storageclasses_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW resourcequotas AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  CAST(t.hard AS jsonb) AS hard,
  CAST(t.reported_used AS jsonb) AS reported_used,
  CAST(t.scopes AS jsonb) AS scopes,
  CAST(t.scope_selector AS jsonb) AS scope_selector,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_resourcequotas t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW resourcequotas IS 'Resource quotas, as the cluster holds them';
COMMENT ON COLUMN resourcequotas.cluster IS 'The cluster''s name';
COMMENT ON COLUMN resourcequotas.namespace IS 'The object''s namespace';
COMMENT ON COLUMN resourcequotas.name IS 'The object''s name';
COMMENT ON COLUMN resourcequotas.hard IS 'The limit on each resource, in cores, bytes or counts';
COMMENT ON COLUMN resourcequotas.reported_used IS 'The usage that the cluster reports, in the same units';
COMMENT ON COLUMN resourcequotas.scopes IS 'The scopes that an object must be in to count';
COMMENT ON COLUMN resourcequotas.scope_selector IS 'The expressions on scopes that it must also match';
COMMENT ON COLUMN resourcequotas.created_at IS 'When it was created';
COMMENT ON COLUMN resourcequotas.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN resourcequotas.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN resourcequotas.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN resourcequotas.owner_name IS 'That owner''s name';
COMMENT ON COLUMN resourcequotas.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN resourcequotas.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN resourcequotas.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN resourcequotas.labels IS 'Its labels';
COMMENT ON COLUMN resourcequotas.annotations IS 'Its annotations, after redaction';

CREATE VIEW resourcequotas_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  CAST(t.hard AS jsonb) AS hard,
  CAST(t.reported_used AS jsonb) AS reported_used,
  CAST(t.scopes AS jsonb) AS scopes,
  CAST(t.scope_selector AS jsonb) AS scope_selector,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, hard, reported_used, scopes, scope_selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_resourcequotas
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, hard, reported_used, scopes, scope_selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_resourcequotas_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW resourcequotas_history IS 'Each version of each row of `resourcequotas`, the current one included';
COMMENT ON COLUMN resourcequotas_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN resourcequotas_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN resourcequotas_history.name IS 'The object''s name';
COMMENT ON COLUMN resourcequotas_history.hard IS 'The limit on each resource, in cores, bytes or counts';
COMMENT ON COLUMN resourcequotas_history.reported_used IS 'The usage that the cluster reports, in the same units';
COMMENT ON COLUMN resourcequotas_history.scopes IS 'The scopes that an object must be in to count';
COMMENT ON COLUMN resourcequotas_history.scope_selector IS 'The expressions on scopes that it must also match';
COMMENT ON COLUMN resourcequotas_history.created_at IS 'When it was created';
COMMENT ON COLUMN resourcequotas_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN resourcequotas_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN resourcequotas_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN resourcequotas_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN resourcequotas_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN resourcequotas_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN resourcequotas_history.labels IS 'Its labels';
COMMENT ON COLUMN resourcequotas_history.valid_from IS 'When this version began';
COMMENT ON COLUMN resourcequotas_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN resourcequotas_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
COMMENT ON VIEW quota_limits IS 'What each key of each quota limits; `quota_usage` has the figures';
COMMENT ON COLUMN quota_limits.cluster IS 'The cluster''s name';
COMMENT ON COLUMN quota_limits.namespace IS 'The object''s namespace';
COMMENT ON COLUMN quota_limits.quota IS 'The quota''s name';
COMMENT ON COLUMN quota_limits.key IS 'A key of its `spec.hard`';
COMMENT ON COLUMN quota_limits.measure IS 'The key''s full form, such as `requests.cpu` for `cpu`';
COMMENT ON COLUMN quota_limits.counts IS 'The resource whose objects count, such as `pods`; null if it is not known';
COMMENT ON COLUMN quota_limits.scopes IS 'The quota''s scopes and scope selector; null if it has neither';

CREATE VIEW quota_limits_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.quota,
  t.key,
  t.measure,
  t.counts,
  t.scopes,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, quota, key, measure, counts, scopes, hard, required_scopes, excluded_scopes, class_tests, CAST(NULL AS BIGINT) AS until_at FROM kt_quota_limits
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, quota, key, measure, counts, scopes, hard, required_scopes, excluded_scopes, class_tests, until_at FROM kt_quota_limits_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW quota_limits_history IS 'Each version of each row of `quota_limits`, the current one included';
COMMENT ON COLUMN quota_limits_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN quota_limits_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN quota_limits_history.quota IS 'The quota''s name';
COMMENT ON COLUMN quota_limits_history.key IS 'A key of its `spec.hard`';
COMMENT ON COLUMN quota_limits_history.measure IS 'The key''s full form, such as `requests.cpu` for `cpu`';
COMMENT ON COLUMN quota_limits_history.counts IS 'The resource whose objects count, such as `pods`; null if it is not known';
COMMENT ON COLUMN quota_limits_history.scopes IS 'The quota''s scopes and scope selector; null if it has neither';
COMMENT ON COLUMN quota_limits_history.valid_from IS 'When this version began';
COMMENT ON COLUMN quota_limits_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN quota_limits_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW limitranges AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  CAST(t.types AS jsonb) AS types,
  t.default_cpu_request_millis,
  t.default_memory_request_bytes,
  t.default_cpu_limit_millis,
  t.default_memory_limit_bytes,
  CAST(t.limits AS jsonb) AS limits,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_limitranges t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW limitranges IS 'Limit ranges, with the defaults that they give to containers';
COMMENT ON COLUMN limitranges.cluster IS 'The cluster''s name';
COMMENT ON COLUMN limitranges.namespace IS 'The object''s namespace';
COMMENT ON COLUMN limitranges.name IS 'The object''s name';
COMMENT ON COLUMN limitranges.types IS 'What it constrains: Container, Pod or PersistentVolumeClaim';
COMMENT ON COLUMN limitranges.default_cpu_request_millis IS 'The CPU request of a container that sets none';
COMMENT ON COLUMN limitranges.default_memory_request_bytes IS 'The memory request of a container that sets none';
COMMENT ON COLUMN limitranges.default_cpu_limit_millis IS 'The CPU limit of a container that sets none';
COMMENT ON COLUMN limitranges.default_memory_limit_bytes IS 'The memory limit of a container that sets none';
COMMENT ON COLUMN limitranges.limits IS 'All its minimums, maximums and defaults';
COMMENT ON COLUMN limitranges.created_at IS 'When it was created';
COMMENT ON COLUMN limitranges.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN limitranges.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN limitranges.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN limitranges.owner_name IS 'That owner''s name';
COMMENT ON COLUMN limitranges.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN limitranges.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN limitranges.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN limitranges.labels IS 'Its labels';
COMMENT ON COLUMN limitranges.annotations IS 'Its annotations, after redaction';

CREATE VIEW limitranges_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  CAST(t.types AS jsonb) AS types,
  t.default_cpu_request_millis,
  t.default_memory_request_bytes,
  t.default_cpu_limit_millis,
  t.default_memory_limit_bytes,
  CAST(t.limits AS jsonb) AS limits,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, types, default_cpu_request_millis, default_memory_request_bytes, default_cpu_limit_millis, default_memory_limit_bytes, limits, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_limitranges
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, types, default_cpu_request_millis, default_memory_request_bytes, default_cpu_limit_millis, default_memory_limit_bytes, limits, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_limitranges_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW limitranges_history IS 'Each version of each row of `limitranges`, the current one included';
COMMENT ON COLUMN limitranges_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN limitranges_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN limitranges_history.name IS 'The object''s name';
COMMENT ON COLUMN limitranges_history.types IS 'What it constrains: Container, Pod or PersistentVolumeClaim';
COMMENT ON COLUMN limitranges_history.default_cpu_request_millis IS 'The CPU request of a container that sets none';
COMMENT ON COLUMN limitranges_history.default_memory_request_bytes IS 'The memory request of a container that sets none';
COMMENT ON COLUMN limitranges_history.default_cpu_limit_millis IS 'The CPU limit of a container that sets none';
COMMENT ON COLUMN limitranges_history.default_memory_limit_bytes IS 'The memory limit of a container that sets none';
COMMENT ON COLUMN limitranges_history.limits IS 'All its minimums, maximums and defaults';
COMMENT ON COLUMN limitranges_history.created_at IS 'When it was created';
COMMENT ON COLUMN limitranges_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN limitranges_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN limitranges_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN limitranges_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN limitranges_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN limitranges_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN limitranges_history.labels IS 'Its labels';
COMMENT ON COLUMN limitranges_history.valid_from IS 'When this version began';
COMMENT ON COLUMN limitranges_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN limitranges_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW roles AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.rule_count,
  CAST(t.verbs AS jsonb) AS verbs,
  CAST(t.resources AS jsonb) AS resources,
  CAST(t.rules AS jsonb) AS rules,
  t.creator,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_roles t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW roles IS 'Roles, which allow actions within a namespace';
COMMENT ON COLUMN roles.cluster IS 'The cluster''s name';
COMMENT ON COLUMN roles.namespace IS 'The object''s namespace';
COMMENT ON COLUMN roles.name IS 'The object''s name';
COMMENT ON COLUMN roles.rule_count IS 'How many rules it has';
COMMENT ON COLUMN roles.verbs IS 'The verbs that any of its rules allows';
COMMENT ON COLUMN roles.resources IS 'The resources that any of its rules names';
COMMENT ON COLUMN roles.rules IS 'Its rules';
COMMENT ON COLUMN roles.creator IS 'Who its annotations say created it';
COMMENT ON COLUMN roles.created_at IS 'When it was created';
COMMENT ON COLUMN roles.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN roles.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN roles.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN roles.owner_name IS 'That owner''s name';
COMMENT ON COLUMN roles.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN roles.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN roles.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN roles.labels IS 'Its labels';
COMMENT ON COLUMN roles.annotations IS 'Its annotations, after redaction';

CREATE VIEW roles_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.rule_count,
  CAST(t.verbs AS jsonb) AS verbs,
  CAST(t.resources AS jsonb) AS resources,
  CAST(t.rules AS jsonb) AS rules,
  t.creator,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_roles
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_roles_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW roles_history IS 'Each version of each row of `roles`, the current one included';
COMMENT ON COLUMN roles_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN roles_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN roles_history.name IS 'The object''s name';
COMMENT ON COLUMN roles_history.rule_count IS 'How many rules it has';
COMMENT ON COLUMN roles_history.verbs IS 'The verbs that any of its rules allows';
COMMENT ON COLUMN roles_history.resources IS 'The resources that any of its rules names';
COMMENT ON COLUMN roles_history.rules IS 'Its rules';
COMMENT ON COLUMN roles_history.creator IS 'Who its annotations say created it';
COMMENT ON COLUMN roles_history.created_at IS 'When it was created';
COMMENT ON COLUMN roles_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN roles_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN roles_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN roles_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN roles_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN roles_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN roles_history.labels IS 'Its labels';
COMMENT ON COLUMN roles_history.valid_from IS 'When this version began';
COMMENT ON COLUMN roles_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN roles_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW clusterroles AS SELECT
  c.name AS cluster,
  t.name,
  t.rule_count,
  CAST(t.verbs AS jsonb) AS verbs,
  CAST(t.resources AS jsonb) AS resources,
  CAST(t.rules AS jsonb) AS rules,
  t.creator,
  t.aggregated <> 0 AS aggregated,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_clusterroles t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW clusterroles IS 'Roles that can be granted in any namespace, or across the cluster';
COMMENT ON COLUMN clusterroles.cluster IS 'The cluster''s name';
COMMENT ON COLUMN clusterroles.name IS 'The object''s name';
COMMENT ON COLUMN clusterroles.rule_count IS 'How many rules it has';
COMMENT ON COLUMN clusterroles.verbs IS 'The verbs that any of its rules allows';
COMMENT ON COLUMN clusterroles.resources IS 'The resources that any of its rules names';
COMMENT ON COLUMN clusterroles.rules IS 'Its rules';
COMMENT ON COLUMN clusterroles.creator IS 'Who its annotations say created it';
COMMENT ON COLUMN clusterroles.aggregated IS 'Whether its rules are gathered from other roles';
COMMENT ON COLUMN clusterroles.created_at IS 'When it was created';
COMMENT ON COLUMN clusterroles.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN clusterroles.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN clusterroles.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN clusterroles.owner_name IS 'That owner''s name';
COMMENT ON COLUMN clusterroles.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN clusterroles.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN clusterroles.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN clusterroles.labels IS 'Its labels';
COMMENT ON COLUMN clusterroles.annotations IS 'Its annotations, after redaction';

CREATE VIEW clusterroles_history AS SELECT
  c.name AS cluster,
  t.name,
  t.rule_count,
  CAST(t.verbs AS jsonb) AS verbs,
  CAST(t.resources AS jsonb) AS resources,
  CAST(t.rules AS jsonb) AS rules,
  t.creator,
  t.aggregated <> 0 AS aggregated,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, aggregated, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_clusterroles
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, rule_count, verbs, resources, rules, creator, aggregated, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_clusterroles_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW clusterroles_history IS 'Each version of each row of `clusterroles`, the current one included';
COMMENT ON COLUMN clusterroles_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN clusterroles_history.name IS 'The object''s name';
COMMENT ON COLUMN clusterroles_history.rule_count IS 'How many rules it has';
COMMENT ON COLUMN clusterroles_history.verbs IS 'The verbs that any of its rules allows';
COMMENT ON COLUMN clusterroles_history.resources IS 'The resources that any of its rules names';
COMMENT ON COLUMN clusterroles_history.rules IS 'Its rules';
COMMENT ON COLUMN clusterroles_history.creator IS 'Who its annotations say created it';
COMMENT ON COLUMN clusterroles_history.aggregated IS 'Whether its rules are gathered from other roles';
COMMENT ON COLUMN clusterroles_history.created_at IS 'When it was created';
COMMENT ON COLUMN clusterroles_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN clusterroles_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN clusterroles_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN clusterroles_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN clusterroles_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN clusterroles_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN clusterroles_history.labels IS 'Its labels';
COMMENT ON COLUMN clusterroles_history.valid_from IS 'When this version began';
COMMENT ON COLUMN clusterroles_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN clusterroles_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW rolebindings AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.role_kind,
  t.role_name,
  CAST(t.users AS jsonb) AS users,
  CAST(t.user_groups AS jsonb) AS user_groups,
  CAST(t.service_accounts AS jsonb) AS service_accounts,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_rolebindings t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW rolebindings IS 'Bindings that grant a role within a namespace';
COMMENT ON COLUMN rolebindings.cluster IS 'The cluster''s name';
COMMENT ON COLUMN rolebindings.namespace IS 'The object''s namespace';
COMMENT ON COLUMN rolebindings.name IS 'The object''s name';
COMMENT ON COLUMN rolebindings.role_kind IS 'Role or ClusterRole';
COMMENT ON COLUMN rolebindings.role_name IS 'The role that it grants';
COMMENT ON COLUMN rolebindings.users IS 'The users that it grants the role to';
COMMENT ON COLUMN rolebindings.user_groups IS 'The groups that it grants the role to';
COMMENT ON COLUMN rolebindings.service_accounts IS 'The accounts that it grants the role to, each as `namespace/name`';
COMMENT ON COLUMN rolebindings.created_at IS 'When it was created';
COMMENT ON COLUMN rolebindings.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN rolebindings.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN rolebindings.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN rolebindings.owner_name IS 'That owner''s name';
COMMENT ON COLUMN rolebindings.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN rolebindings.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN rolebindings.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN rolebindings.labels IS 'Its labels';
COMMENT ON COLUMN rolebindings.annotations IS 'Its annotations, after redaction';

CREATE VIEW rolebindings_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.role_kind,
  t.role_name,
  CAST(t.users AS jsonb) AS users,
  CAST(t.user_groups AS jsonb) AS user_groups,
  CAST(t.service_accounts AS jsonb) AS service_accounts,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_rolebindings
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_rolebindings_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW rolebindings_history IS 'Each version of each row of `rolebindings`, the current one included';
COMMENT ON COLUMN rolebindings_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN rolebindings_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN rolebindings_history.name IS 'The object''s name';
COMMENT ON COLUMN rolebindings_history.role_kind IS 'Role or ClusterRole';
COMMENT ON COLUMN rolebindings_history.role_name IS 'The role that it grants';
COMMENT ON COLUMN rolebindings_history.users IS 'The users that it grants the role to';
COMMENT ON COLUMN rolebindings_history.user_groups IS 'The groups that it grants the role to';
COMMENT ON COLUMN rolebindings_history.service_accounts IS 'The accounts that it grants the role to, each as `namespace/name`';
COMMENT ON COLUMN rolebindings_history.created_at IS 'When it was created';
COMMENT ON COLUMN rolebindings_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN rolebindings_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN rolebindings_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN rolebindings_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN rolebindings_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN rolebindings_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN rolebindings_history.labels IS 'Its labels';
COMMENT ON COLUMN rolebindings_history.valid_from IS 'When this version began';
COMMENT ON COLUMN rolebindings_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN rolebindings_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW clusterrolebindings AS SELECT
  c.name AS cluster,
  t.name,
  t.role_kind,
  t.role_name,
  CAST(t.users AS jsonb) AS users,
  CAST(t.user_groups AS jsonb) AS user_groups,
  CAST(t.service_accounts AS jsonb) AS service_accounts,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_clusterrolebindings t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW clusterrolebindings IS 'Bindings that grant a role across the cluster';
COMMENT ON COLUMN clusterrolebindings.cluster IS 'The cluster''s name';
COMMENT ON COLUMN clusterrolebindings.name IS 'The object''s name';
COMMENT ON COLUMN clusterrolebindings.role_kind IS 'Role or ClusterRole';
COMMENT ON COLUMN clusterrolebindings.role_name IS 'The role that it grants';
COMMENT ON COLUMN clusterrolebindings.users IS 'The users that it grants the role to';
COMMENT ON COLUMN clusterrolebindings.user_groups IS 'The groups that it grants the role to';
COMMENT ON COLUMN clusterrolebindings.service_accounts IS 'The accounts that it grants the role to, each as `namespace/name`';
COMMENT ON COLUMN clusterrolebindings.created_at IS 'When it was created';
COMMENT ON COLUMN clusterrolebindings.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN clusterrolebindings.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN clusterrolebindings.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN clusterrolebindings.owner_name IS 'That owner''s name';
COMMENT ON COLUMN clusterrolebindings.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN clusterrolebindings.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN clusterrolebindings.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN clusterrolebindings.labels IS 'Its labels';
COMMENT ON COLUMN clusterrolebindings.annotations IS 'Its annotations, after redaction';

CREATE VIEW clusterrolebindings_history AS SELECT
  c.name AS cluster,
  t.name,
  t.role_kind,
  t.role_name,
  CAST(t.users AS jsonb) AS users,
  CAST(t.user_groups AS jsonb) AS user_groups,
  CAST(t.service_accounts AS jsonb) AS service_accounts,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_clusterrolebindings
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, role_kind, role_name, users, user_groups, service_accounts, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_clusterrolebindings_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW clusterrolebindings_history IS 'Each version of each row of `clusterrolebindings`, the current one included';
COMMENT ON COLUMN clusterrolebindings_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN clusterrolebindings_history.name IS 'The object''s name';
COMMENT ON COLUMN clusterrolebindings_history.role_kind IS 'Role or ClusterRole';
COMMENT ON COLUMN clusterrolebindings_history.role_name IS 'The role that it grants';
COMMENT ON COLUMN clusterrolebindings_history.users IS 'The users that it grants the role to';
COMMENT ON COLUMN clusterrolebindings_history.user_groups IS 'The groups that it grants the role to';
COMMENT ON COLUMN clusterrolebindings_history.service_accounts IS 'The accounts that it grants the role to, each as `namespace/name`';
COMMENT ON COLUMN clusterrolebindings_history.created_at IS 'When it was created';
COMMENT ON COLUMN clusterrolebindings_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN clusterrolebindings_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN clusterrolebindings_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN clusterrolebindings_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN clusterrolebindings_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN clusterrolebindings_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN clusterrolebindings_history.labels IS 'Its labels';
COMMENT ON COLUMN clusterrolebindings_history.valid_from IS 'When this version began';
COMMENT ON COLUMN clusterrolebindings_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN clusterrolebindings_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW serviceaccounts AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  CAST(t.secrets AS jsonb) AS secrets,
  CAST(t.image_pull_secrets AS jsonb) AS image_pull_secrets,
  t.automounts_token <> 0 AS automounts_token,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_serviceaccounts t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW serviceaccounts IS 'Service accounts, which pods run as';
COMMENT ON COLUMN serviceaccounts.cluster IS 'The cluster''s name';
COMMENT ON COLUMN serviceaccounts.namespace IS 'The object''s namespace';
COMMENT ON COLUMN serviceaccounts.name IS 'The object''s name';
COMMENT ON COLUMN serviceaccounts.secrets IS 'The names of the secrets that it lists';
COMMENT ON COLUMN serviceaccounts.image_pull_secrets IS 'The names of the secrets that pull its pods'' images';
COMMENT ON COLUMN serviceaccounts.automounts_token IS 'Whether its pods get an API token by default';
COMMENT ON COLUMN serviceaccounts.created_at IS 'When it was created';
COMMENT ON COLUMN serviceaccounts.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN serviceaccounts.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN serviceaccounts.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN serviceaccounts.owner_name IS 'That owner''s name';
COMMENT ON COLUMN serviceaccounts.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN serviceaccounts.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN serviceaccounts.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN serviceaccounts.labels IS 'Its labels';
COMMENT ON COLUMN serviceaccounts.annotations IS 'Its annotations, after redaction';

CREATE VIEW serviceaccounts_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  CAST(t.secrets AS jsonb) AS secrets,
  CAST(t.image_pull_secrets AS jsonb) AS image_pull_secrets,
  t.automounts_token <> 0 AS automounts_token,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, secrets, image_pull_secrets, automounts_token, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_serviceaccounts
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, secrets, image_pull_secrets, automounts_token, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_serviceaccounts_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW serviceaccounts_history IS 'Each version of each row of `serviceaccounts`, the current one included';
COMMENT ON COLUMN serviceaccounts_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN serviceaccounts_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN serviceaccounts_history.name IS 'The object''s name';
COMMENT ON COLUMN serviceaccounts_history.secrets IS 'The names of the secrets that it lists';
COMMENT ON COLUMN serviceaccounts_history.image_pull_secrets IS 'The names of the secrets that pull its pods'' images';
COMMENT ON COLUMN serviceaccounts_history.automounts_token IS 'Whether its pods get an API token by default';
COMMENT ON COLUMN serviceaccounts_history.created_at IS 'When it was created';
COMMENT ON COLUMN serviceaccounts_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN serviceaccounts_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN serviceaccounts_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN serviceaccounts_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN serviceaccounts_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN serviceaccounts_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN serviceaccounts_history.labels IS 'Its labels';
COMMENT ON COLUMN serviceaccounts_history.valid_from IS 'When this version began';
COMMENT ON COLUMN serviceaccounts_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN serviceaccounts_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW configmaps AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.key_count,
  CAST(t.keys AS jsonb) AS keys,
  t.immutable <> 0 AS immutable,
  t.helm_revision,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_configmaps t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW configmaps IS 'Config maps, with the names of their entries';
COMMENT ON COLUMN configmaps.cluster IS 'The cluster''s name';
COMMENT ON COLUMN configmaps.namespace IS 'The object''s namespace';
COMMENT ON COLUMN configmaps.name IS 'The object''s name';
COMMENT ON COLUMN configmaps.key_count IS 'How many entries it has';
COMMENT ON COLUMN configmaps.keys IS 'The names of its entries';
COMMENT ON COLUMN configmaps.immutable IS 'Whether its entries can no longer change';
COMMENT ON COLUMN configmaps.helm_revision IS 'The revision of a Helm release that it stores';
COMMENT ON COLUMN configmaps.created_at IS 'When it was created';
COMMENT ON COLUMN configmaps.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN configmaps.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN configmaps.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN configmaps.owner_name IS 'That owner''s name';
COMMENT ON COLUMN configmaps.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN configmaps.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN configmaps.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN configmaps.labels IS 'Its labels';
COMMENT ON COLUMN configmaps.annotations IS 'Its annotations, after redaction';

CREATE VIEW configmaps_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.key_count,
  CAST(t.keys AS jsonb) AS keys,
  t.immutable <> 0 AS immutable,
  t.helm_revision,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_configmaps
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_configmaps_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW configmaps_history IS 'Each version of each row of `configmaps`, the current one included';
COMMENT ON COLUMN configmaps_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN configmaps_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN configmaps_history.name IS 'The object''s name';
COMMENT ON COLUMN configmaps_history.key_count IS 'How many entries it has';
COMMENT ON COLUMN configmaps_history.keys IS 'The names of its entries';
COMMENT ON COLUMN configmaps_history.immutable IS 'Whether its entries can no longer change';
COMMENT ON COLUMN configmaps_history.helm_revision IS 'The revision of a Helm release that it stores';
COMMENT ON COLUMN configmaps_history.created_at IS 'When it was created';
COMMENT ON COLUMN configmaps_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN configmaps_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN configmaps_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN configmaps_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN configmaps_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN configmaps_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN configmaps_history.labels IS 'Its labels';
COMMENT ON COLUMN configmaps_history.valid_from IS 'When this version began';
COMMENT ON COLUMN configmaps_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN configmaps_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  CAST(t.chart_keywords AS jsonb) AS chart_keywords,
  CAST(t.chart_sources AS jsonb) AS chart_sources,
  CAST(t.chart_maintainers AS jsonb) AS chart_maintainers,
  CAST(t.objects AS jsonb) AS objects
FROM kt_configmap_releases t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW configmap_releases IS 'The revisions of Helm releases that one storage driver holds; `application_revisions` has both';
COMMENT ON COLUMN configmap_releases.cluster IS 'The cluster''s name';
COMMENT ON COLUMN configmap_releases.namespace IS 'The object''s namespace';
COMMENT ON COLUMN configmap_releases.configmap IS 'The name of the object that stores it';
COMMENT ON COLUMN configmap_releases.name IS 'The release''s name';
COMMENT ON COLUMN configmap_releases.revision IS 'The revision''s number';
COMMENT ON COLUMN configmap_releases.status IS 'As Helm has it, such as `deployed`, `failed` or `pending-upgrade`';
COMMENT ON COLUMN configmap_releases.chart IS 'The chart''s name';
COMMENT ON COLUMN configmap_releases.chart_version IS 'The chart''s version';
COMMENT ON COLUMN configmap_releases.app_version IS 'The version of the software in the chart';
COMMENT ON COLUMN configmap_releases.updated_at IS 'When the revision was deployed';
COMMENT ON COLUMN configmap_releases.created_at IS 'When the release was installed';
COMMENT ON COLUMN configmap_releases.chart_description IS 'What the chart says of itself';
COMMENT ON COLUMN configmap_releases.chart_home IS 'The chart''s home page';
COMMENT ON COLUMN configmap_releases.chart_icon IS 'The URL of the chart''s icon';
COMMENT ON COLUMN configmap_releases.chart_keywords IS 'The chart''s keywords';
COMMENT ON COLUMN configmap_releases.chart_sources IS 'The URLs of the chart''s sources';
COMMENT ON COLUMN configmap_releases.chart_maintainers IS 'The names of the chart''s maintainers';
COMMENT ON COLUMN configmap_releases.objects IS 'A list of `{apiVersion, kind, namespace, name}`, from its manifest';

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
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  CAST(t.chart_keywords AS jsonb) AS chart_keywords,
  CAST(t.chart_sources AS jsonb) AS chart_sources,
  CAST(t.chart_maintainers AS jsonb) AS chart_maintainers,
  CAST(t.objects AS jsonb) AS objects,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, CAST(NULL AS BIGINT) AS until_at FROM kt_configmap_releases
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, until_at FROM kt_configmap_releases_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW configmap_releases_history IS 'Each version of each row of `configmap_releases`, the current one included';
COMMENT ON COLUMN configmap_releases_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN configmap_releases_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN configmap_releases_history.configmap IS 'The name of the object that stores it';
COMMENT ON COLUMN configmap_releases_history.name IS 'The release''s name';
COMMENT ON COLUMN configmap_releases_history.revision IS 'The revision''s number';
COMMENT ON COLUMN configmap_releases_history.status IS 'As Helm has it, such as `deployed`, `failed` or `pending-upgrade`';
COMMENT ON COLUMN configmap_releases_history.chart IS 'The chart''s name';
COMMENT ON COLUMN configmap_releases_history.chart_version IS 'The chart''s version';
COMMENT ON COLUMN configmap_releases_history.app_version IS 'The version of the software in the chart';
COMMENT ON COLUMN configmap_releases_history.updated_at IS 'When the revision was deployed';
COMMENT ON COLUMN configmap_releases_history.created_at IS 'When the release was installed';
COMMENT ON COLUMN configmap_releases_history.chart_description IS 'What the chart says of itself';
COMMENT ON COLUMN configmap_releases_history.chart_home IS 'The chart''s home page';
COMMENT ON COLUMN configmap_releases_history.chart_icon IS 'The URL of the chart''s icon';
COMMENT ON COLUMN configmap_releases_history.chart_keywords IS 'The chart''s keywords';
COMMENT ON COLUMN configmap_releases_history.chart_sources IS 'The URLs of the chart''s sources';
COMMENT ON COLUMN configmap_releases_history.chart_maintainers IS 'The names of the chart''s maintainers';
COMMENT ON COLUMN configmap_releases_history.objects IS 'A list of `{apiVersion, kind, namespace, name}`, from its manifest';
COMMENT ON COLUMN configmap_releases_history.valid_from IS 'When this version began';
COMMENT ON COLUMN configmap_releases_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN configmap_releases_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW application_names AS SELECT
  c.name AS cluster,
  t.namespace,
  t.configmap,
  t.name,
  t.display_name,
  t.description
FROM kt_application_names t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW application_names IS 'The names and descriptions given to applications';
COMMENT ON COLUMN application_names.cluster IS 'The cluster''s name';
COMMENT ON COLUMN application_names.namespace IS 'The object''s namespace';
COMMENT ON COLUMN application_names.configmap IS 'The config map that holds them';
COMMENT ON COLUMN application_names.name IS 'The release''s name';
COMMENT ON COLUMN application_names.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN application_names.description IS 'The description given to it';

CREATE VIEW application_names_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.configmap,
  t.name,
  t.display_name,
  t.description,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, display_name, description, CAST(NULL AS BIGINT) AS until_at FROM kt_application_names
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, configmap, name, display_name, description, until_at FROM kt_application_names_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW application_names_history IS 'Each version of each row of `application_names`, the current one included';
COMMENT ON COLUMN application_names_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN application_names_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN application_names_history.configmap IS 'The config map that holds them';
COMMENT ON COLUMN application_names_history.name IS 'The release''s name';
COMMENT ON COLUMN application_names_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN application_names_history.description IS 'The description given to it';
COMMENT ON COLUMN application_names_history.valid_from IS 'When this version began';
COMMENT ON COLUMN application_names_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN application_names_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW secrets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.key_count,
  CAST(t.keys AS jsonb) AS keys,
  t.immutable <> 0 AS immutable,
  t.helm_revision,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_secrets t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW secrets IS 'Secrets, with their type and the names of their entries, but no values';
COMMENT ON COLUMN secrets.cluster IS 'The cluster''s name';
COMMENT ON COLUMN secrets.namespace IS 'The object''s namespace';
COMMENT ON COLUMN secrets.name IS 'The object''s name';
COMMENT ON COLUMN secrets.type IS 'What it holds, such as `kubernetes.io/tls`';
COMMENT ON COLUMN secrets.key_count IS 'How many entries it has';
COMMENT ON COLUMN secrets.keys IS 'The names of its entries';
COMMENT ON COLUMN secrets.immutable IS 'Whether its entries can no longer change';
COMMENT ON COLUMN secrets.helm_revision IS 'The revision of a Helm release that it stores';
COMMENT ON COLUMN secrets.created_at IS 'When it was created';
COMMENT ON COLUMN secrets.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN secrets.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN secrets.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN secrets.owner_name IS 'That owner''s name';
COMMENT ON COLUMN secrets.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN secrets.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN secrets.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN secrets.labels IS 'Its labels';
COMMENT ON COLUMN secrets.annotations IS 'Its annotations, after redaction';

CREATE VIEW secrets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.type,
  t.key_count,
  CAST(t.keys AS jsonb) AS keys,
  t.immutable <> 0 AS immutable,
  t.helm_revision,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_secrets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, key_count, keys, immutable, helm_revision, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_secrets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW secrets_history IS 'Each version of each row of `secrets`, the current one included';
COMMENT ON COLUMN secrets_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN secrets_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN secrets_history.name IS 'The object''s name';
COMMENT ON COLUMN secrets_history.type IS 'What it holds, such as `kubernetes.io/tls`';
COMMENT ON COLUMN secrets_history.key_count IS 'How many entries it has';
COMMENT ON COLUMN secrets_history.keys IS 'The names of its entries';
COMMENT ON COLUMN secrets_history.immutable IS 'Whether its entries can no longer change';
COMMENT ON COLUMN secrets_history.helm_revision IS 'The revision of a Helm release that it stores';
COMMENT ON COLUMN secrets_history.created_at IS 'When it was created';
COMMENT ON COLUMN secrets_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN secrets_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN secrets_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN secrets_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN secrets_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN secrets_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN secrets_history.labels IS 'Its labels';
COMMENT ON COLUMN secrets_history.valid_from IS 'When this version began';
COMMENT ON COLUMN secrets_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN secrets_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  CAST(t.chart_keywords AS jsonb) AS chart_keywords,
  CAST(t.chart_sources AS jsonb) AS chart_sources,
  CAST(t.chart_maintainers AS jsonb) AS chart_maintainers,
  CAST(t.objects AS jsonb) AS objects
FROM kt_secret_releases t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW secret_releases IS 'The revisions of Helm releases that one storage driver holds; `application_revisions` has both';
COMMENT ON COLUMN secret_releases.cluster IS 'The cluster''s name';
COMMENT ON COLUMN secret_releases.namespace IS 'The object''s namespace';
COMMENT ON COLUMN secret_releases.secret IS 'The name of the object that stores it';
COMMENT ON COLUMN secret_releases.name IS 'The release''s name';
COMMENT ON COLUMN secret_releases.revision IS 'The revision''s number';
COMMENT ON COLUMN secret_releases.status IS 'As Helm has it, such as `deployed`, `failed` or `pending-upgrade`';
COMMENT ON COLUMN secret_releases.chart IS 'The chart''s name';
COMMENT ON COLUMN secret_releases.chart_version IS 'The chart''s version';
COMMENT ON COLUMN secret_releases.app_version IS 'The version of the software in the chart';
COMMENT ON COLUMN secret_releases.updated_at IS 'When the revision was deployed';
COMMENT ON COLUMN secret_releases.created_at IS 'When the release was installed';
COMMENT ON COLUMN secret_releases.chart_description IS 'What the chart says of itself';
COMMENT ON COLUMN secret_releases.chart_home IS 'The chart''s home page';
COMMENT ON COLUMN secret_releases.chart_icon IS 'The URL of the chart''s icon';
COMMENT ON COLUMN secret_releases.chart_keywords IS 'The chart''s keywords';
COMMENT ON COLUMN secret_releases.chart_sources IS 'The URLs of the chart''s sources';
COMMENT ON COLUMN secret_releases.chart_maintainers IS 'The names of the chart''s maintainers';
COMMENT ON COLUMN secret_releases.objects IS 'A list of `{apiVersion, kind, namespace, name}`, from its manifest';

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
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.chart_description,
  t.chart_home,
  t.chart_icon,
  CAST(t.chart_keywords AS jsonb) AS chart_keywords,
  CAST(t.chart_sources AS jsonb) AS chart_sources,
  CAST(t.chart_maintainers AS jsonb) AS chart_maintainers,
  CAST(t.objects AS jsonb) AS objects,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, secret, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, CAST(NULL AS BIGINT) AS until_at FROM kt_secret_releases
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, secret, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers, objects, until_at FROM kt_secret_releases_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW secret_releases_history IS 'Each version of each row of `secret_releases`, the current one included';
COMMENT ON COLUMN secret_releases_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN secret_releases_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN secret_releases_history.secret IS 'The name of the object that stores it';
COMMENT ON COLUMN secret_releases_history.name IS 'The release''s name';
COMMENT ON COLUMN secret_releases_history.revision IS 'The revision''s number';
COMMENT ON COLUMN secret_releases_history.status IS 'As Helm has it, such as `deployed`, `failed` or `pending-upgrade`';
COMMENT ON COLUMN secret_releases_history.chart IS 'The chart''s name';
COMMENT ON COLUMN secret_releases_history.chart_version IS 'The chart''s version';
COMMENT ON COLUMN secret_releases_history.app_version IS 'The version of the software in the chart';
COMMENT ON COLUMN secret_releases_history.updated_at IS 'When the revision was deployed';
COMMENT ON COLUMN secret_releases_history.created_at IS 'When the release was installed';
COMMENT ON COLUMN secret_releases_history.chart_description IS 'What the chart says of itself';
COMMENT ON COLUMN secret_releases_history.chart_home IS 'The chart''s home page';
COMMENT ON COLUMN secret_releases_history.chart_icon IS 'The URL of the chart''s icon';
COMMENT ON COLUMN secret_releases_history.chart_keywords IS 'The chart''s keywords';
COMMENT ON COLUMN secret_releases_history.chart_sources IS 'The URLs of the chart''s sources';
COMMENT ON COLUMN secret_releases_history.chart_maintainers IS 'The names of the chart''s maintainers';
COMMENT ON COLUMN secret_releases_history.objects IS 'A list of `{apiVersion, kind, namespace, name}`, from its manifest';
COMMENT ON COLUMN secret_releases_history.valid_from IS 'When this version began';
COMMENT ON COLUMN secret_releases_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN secret_releases_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  to_timestamp(t.last_scaled_at / 1000.0::float8) AS last_scaled_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_horizontalpodautoscalers t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW horizontalpodautoscalers IS 'Autoscalers, which set a workload''s number of pods';
COMMENT ON COLUMN horizontalpodautoscalers.cluster IS 'The cluster''s name';
COMMENT ON COLUMN horizontalpodautoscalers.namespace IS 'The object''s namespace';
COMMENT ON COLUMN horizontalpodautoscalers.name IS 'The object''s name';
COMMENT ON COLUMN horizontalpodautoscalers.target_kind IS 'The kind of the workload that it scales';
COMMENT ON COLUMN horizontalpodautoscalers.target_name IS 'That workload''s name';
COMMENT ON COLUMN horizontalpodautoscalers.min_replicas IS 'The fewest pods that it may ask for';
COMMENT ON COLUMN horizontalpodautoscalers.max_replicas IS 'The most pods that it may ask for';
COMMENT ON COLUMN horizontalpodautoscalers.current_replicas IS 'How many pods it last saw';
COMMENT ON COLUMN horizontalpodautoscalers.desired_replicas IS 'How many pods it last asked for';
COMMENT ON COLUMN horizontalpodautoscalers.cpu_target_percent IS 'The use of requested CPU that it aims for';
COMMENT ON COLUMN horizontalpodautoscalers.cpu_current_percent IS 'The use of requested CPU that it last saw';
COMMENT ON COLUMN horizontalpodautoscalers.limited_reason IS 'Why it asks for other than it wants, such as TooManyReplicas';
COMMENT ON COLUMN horizontalpodautoscalers.inactive_reason IS 'Why it cannot work out a number, such as FailedGetResourceMetric';
COMMENT ON COLUMN horizontalpodautoscalers.last_scaled_at IS 'When it last changed the number of pods';
COMMENT ON COLUMN horizontalpodautoscalers.created_at IS 'When it was created';
COMMENT ON COLUMN horizontalpodautoscalers.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN horizontalpodautoscalers.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN horizontalpodautoscalers.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN horizontalpodautoscalers.owner_name IS 'That owner''s name';
COMMENT ON COLUMN horizontalpodautoscalers.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN horizontalpodautoscalers.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN horizontalpodautoscalers.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN horizontalpodautoscalers.labels IS 'Its labels';
COMMENT ON COLUMN horizontalpodautoscalers.annotations IS 'Its annotations, after redaction';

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
  to_timestamp(t.last_scaled_at / 1000.0::float8) AS last_scaled_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, target_kind, target_name, min_replicas, max_replicas, current_replicas, desired_replicas, cpu_target_percent, limited_reason, inactive_reason, last_scaled_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_horizontalpodautoscalers
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, target_kind, target_name, min_replicas, max_replicas, current_replicas, desired_replicas, cpu_target_percent, limited_reason, inactive_reason, last_scaled_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_horizontalpodautoscalers_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW horizontalpodautoscalers_history IS 'Each version of each row of `horizontalpodautoscalers`, the current one included';
COMMENT ON COLUMN horizontalpodautoscalers_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN horizontalpodautoscalers_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN horizontalpodautoscalers_history.name IS 'The object''s name';
COMMENT ON COLUMN horizontalpodautoscalers_history.target_kind IS 'The kind of the workload that it scales';
COMMENT ON COLUMN horizontalpodautoscalers_history.target_name IS 'That workload''s name';
COMMENT ON COLUMN horizontalpodautoscalers_history.min_replicas IS 'The fewest pods that it may ask for';
COMMENT ON COLUMN horizontalpodautoscalers_history.max_replicas IS 'The most pods that it may ask for';
COMMENT ON COLUMN horizontalpodautoscalers_history.current_replicas IS 'How many pods it last saw';
COMMENT ON COLUMN horizontalpodautoscalers_history.desired_replicas IS 'How many pods it last asked for';
COMMENT ON COLUMN horizontalpodautoscalers_history.cpu_target_percent IS 'The use of requested CPU that it aims for';
COMMENT ON COLUMN horizontalpodautoscalers_history.limited_reason IS 'Why it asks for other than it wants, such as TooManyReplicas';
COMMENT ON COLUMN horizontalpodautoscalers_history.inactive_reason IS 'Why it cannot work out a number, such as FailedGetResourceMetric';
COMMENT ON COLUMN horizontalpodautoscalers_history.last_scaled_at IS 'When it last changed the number of pods';
COMMENT ON COLUMN horizontalpodautoscalers_history.created_at IS 'When it was created';
COMMENT ON COLUMN horizontalpodautoscalers_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN horizontalpodautoscalers_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN horizontalpodautoscalers_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN horizontalpodautoscalers_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN horizontalpodautoscalers_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN horizontalpodautoscalers_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN horizontalpodautoscalers_history.labels IS 'Its labels';
COMMENT ON COLUMN horizontalpodautoscalers_history.valid_from IS 'When this version began';
COMMENT ON COLUMN horizontalpodautoscalers_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN horizontalpodautoscalers_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  CAST(t.selector AS jsonb) AS selector,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_poddisruptionbudgets t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW poddisruptionbudgets IS 'Disruption budgets, which hold up the draining of nodes';
COMMENT ON COLUMN poddisruptionbudgets.cluster IS 'The cluster''s name';
COMMENT ON COLUMN poddisruptionbudgets.namespace IS 'The object''s namespace';
COMMENT ON COLUMN poddisruptionbudgets.name IS 'The object''s name';
COMMENT ON COLUMN poddisruptionbudgets.min_available IS 'The pods that must stay, as a number or a percentage';
COMMENT ON COLUMN poddisruptionbudgets.max_unavailable IS 'The pods that may be missing, as a number or a percentage';
COMMENT ON COLUMN poddisruptionbudgets.disruptions_allowed IS 'How many pods may be evicted now';
COMMENT ON COLUMN poddisruptionbudgets.current_healthy IS 'How many of its pods are healthy';
COMMENT ON COLUMN poddisruptionbudgets.desired_healthy IS 'How many must be';
COMMENT ON COLUMN poddisruptionbudgets.expected_pods IS 'How many pods it covers';
COMMENT ON COLUMN poddisruptionbudgets.selector IS 'The label selector of those pods';
COMMENT ON COLUMN poddisruptionbudgets.created_at IS 'When it was created';
COMMENT ON COLUMN poddisruptionbudgets.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN poddisruptionbudgets.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN poddisruptionbudgets.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN poddisruptionbudgets.owner_name IS 'That owner''s name';
COMMENT ON COLUMN poddisruptionbudgets.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN poddisruptionbudgets.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN poddisruptionbudgets.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN poddisruptionbudgets.labels IS 'Its labels';
COMMENT ON COLUMN poddisruptionbudgets.annotations IS 'Its annotations, after redaction';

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
  CAST(t.selector AS jsonb) AS selector,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, min_available, max_unavailable, disruptions_allowed, current_healthy, desired_healthy, expected_pods, selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_poddisruptionbudgets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, min_available, max_unavailable, disruptions_allowed, current_healthy, desired_healthy, expected_pods, selector, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_poddisruptionbudgets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW poddisruptionbudgets_history IS 'Each version of each row of `poddisruptionbudgets`, the current one included';
COMMENT ON COLUMN poddisruptionbudgets_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN poddisruptionbudgets_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN poddisruptionbudgets_history.name IS 'The object''s name';
COMMENT ON COLUMN poddisruptionbudgets_history.min_available IS 'The pods that must stay, as a number or a percentage';
COMMENT ON COLUMN poddisruptionbudgets_history.max_unavailable IS 'The pods that may be missing, as a number or a percentage';
COMMENT ON COLUMN poddisruptionbudgets_history.disruptions_allowed IS 'How many pods may be evicted now';
COMMENT ON COLUMN poddisruptionbudgets_history.current_healthy IS 'How many of its pods are healthy';
COMMENT ON COLUMN poddisruptionbudgets_history.desired_healthy IS 'How many must be';
COMMENT ON COLUMN poddisruptionbudgets_history.expected_pods IS 'How many pods it covers';
COMMENT ON COLUMN poddisruptionbudgets_history.selector IS 'The label selector of those pods';
COMMENT ON COLUMN poddisruptionbudgets_history.created_at IS 'When it was created';
COMMENT ON COLUMN poddisruptionbudgets_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN poddisruptionbudgets_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN poddisruptionbudgets_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN poddisruptionbudgets_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN poddisruptionbudgets_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN poddisruptionbudgets_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN poddisruptionbudgets_history.labels IS 'Its labels';
COMMENT ON COLUMN poddisruptionbudgets_history.valid_from IS 'When this version began';
COMMENT ON COLUMN poddisruptionbudgets_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN poddisruptionbudgets_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  to_timestamp(t.first_seen_at / 1000.0::float8) AS first_seen_at,
  to_timestamp(t.last_seen_at / 1000.0::float8) AS last_seen_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_events t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW events IS 'Events: what components report about objects';
COMMENT ON COLUMN events.cluster IS 'The cluster''s name';
COMMENT ON COLUMN events.namespace IS 'The object''s namespace';
COMMENT ON COLUMN events.name IS 'The object''s name';
COMMENT ON COLUMN events.type IS 'Normal or Warning';
COMMENT ON COLUMN events.reason IS 'What happened, in a word';
COMMENT ON COLUMN events.object_kind IS 'The kind of the object that it is about';
COMMENT ON COLUMN events.object_namespace IS 'That object''s namespace';
COMMENT ON COLUMN events.object_name IS 'That object''s name';
COMMENT ON COLUMN events.object_uid IS 'That object''s uid';
COMMENT ON COLUMN events.message IS 'What happened, in full';
COMMENT ON COLUMN events.reporter IS 'The component that reported it';
COMMENT ON COLUMN events.occurrences IS 'How often it has happened';
COMMENT ON COLUMN events.first_seen_at IS 'When it first happened';
COMMENT ON COLUMN events.last_seen_at IS 'When it last happened';
COMMENT ON COLUMN events.created_at IS 'When it was created';
COMMENT ON COLUMN events.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN events.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN events.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN events.owner_name IS 'That owner''s name';
COMMENT ON COLUMN events.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN events.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN events.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN events.labels IS 'Its labels';
COMMENT ON COLUMN events.annotations IS 'Its annotations, after redaction';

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
  to_timestamp(t.first_seen_at / 1000.0::float8) AS first_seen_at,
  to_timestamp(t.last_seen_at / 1000.0::float8) AS last_seen_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, reason, object_kind, object_namespace, object_name, object_uid, message, reporter, occurrences, first_seen_at, last_seen_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_events
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, type, reason, object_kind, object_namespace, object_name, object_uid, message, reporter, occurrences, first_seen_at, last_seen_at, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_events_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW events_history IS 'Each version of each row of `events`, the current one included';
COMMENT ON COLUMN events_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN events_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN events_history.name IS 'The object''s name';
COMMENT ON COLUMN events_history.type IS 'Normal or Warning';
COMMENT ON COLUMN events_history.reason IS 'What happened, in a word';
COMMENT ON COLUMN events_history.object_kind IS 'The kind of the object that it is about';
COMMENT ON COLUMN events_history.object_namespace IS 'That object''s namespace';
COMMENT ON COLUMN events_history.object_name IS 'That object''s name';
COMMENT ON COLUMN events_history.object_uid IS 'That object''s uid';
COMMENT ON COLUMN events_history.message IS 'What happened, in full';
COMMENT ON COLUMN events_history.reporter IS 'The component that reported it';
COMMENT ON COLUMN events_history.occurrences IS 'How often it has happened';
COMMENT ON COLUMN events_history.first_seen_at IS 'When it first happened';
COMMENT ON COLUMN events_history.last_seen_at IS 'When it last happened';
COMMENT ON COLUMN events_history.created_at IS 'When it was created';
COMMENT ON COLUMN events_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN events_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN events_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN events_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN events_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN events_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN events_history.labels IS 'Its labels';
COMMENT ON COLUMN events_history.valid_from IS 'When this version began';
COMMENT ON COLUMN events_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN events_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW edgeapplications AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.available,
  t.manifests,
  t.errors,
  CAST(t.node_groups AS jsonb) AS node_groups,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_edgeapplications t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW edgeapplications IS 'KubeEdge''s edge applications';
COMMENT ON COLUMN edgeapplications.cluster IS 'The cluster''s name';
COMMENT ON COLUMN edgeapplications.namespace IS 'The object''s namespace';
COMMENT ON COLUMN edgeapplications.name IS 'The object''s name';
COMMENT ON COLUMN edgeapplications.status IS '`invalid`, `uninitialized`, `processing` or `available`';
COMMENT ON COLUMN edgeapplications.available IS 'How many of its manifests are available';
COMMENT ON COLUMN edgeapplications.manifests IS 'How many manifests it holds';
COMMENT ON COLUMN edgeapplications.errors IS 'How many of those have an error';
COMMENT ON COLUMN edgeapplications.node_groups IS 'The node groups that it targets';
COMMENT ON COLUMN edgeapplications.created_at IS 'When it was created';
COMMENT ON COLUMN edgeapplications.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN edgeapplications.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN edgeapplications.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN edgeapplications.owner_name IS 'That owner''s name';
COMMENT ON COLUMN edgeapplications.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN edgeapplications.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN edgeapplications.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN edgeapplications.labels IS 'Its labels';
COMMENT ON COLUMN edgeapplications.annotations IS 'Its annotations, after redaction';

CREATE VIEW edgeapplications_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.available,
  t.manifests,
  t.errors,
  CAST(t.node_groups AS jsonb) AS node_groups,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, available, manifests, errors, node_groups, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_edgeapplications
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, available, manifests, errors, node_groups, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_edgeapplications_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW edgeapplications_history IS 'Each version of each row of `edgeapplications`, the current one included';
COMMENT ON COLUMN edgeapplications_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN edgeapplications_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN edgeapplications_history.name IS 'The object''s name';
COMMENT ON COLUMN edgeapplications_history.status IS '`invalid`, `uninitialized`, `processing` or `available`';
COMMENT ON COLUMN edgeapplications_history.available IS 'How many of its manifests are available';
COMMENT ON COLUMN edgeapplications_history.manifests IS 'How many manifests it holds';
COMMENT ON COLUMN edgeapplications_history.errors IS 'How many of those have an error';
COMMENT ON COLUMN edgeapplications_history.node_groups IS 'The node groups that it targets';
COMMENT ON COLUMN edgeapplications_history.created_at IS 'When it was created';
COMMENT ON COLUMN edgeapplications_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN edgeapplications_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN edgeapplications_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN edgeapplications_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN edgeapplications_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN edgeapplications_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN edgeapplications_history.labels IS 'Its labels';
COMMENT ON COLUMN edgeapplications_history.valid_from IS 'When this version began';
COMMENT ON COLUMN edgeapplications_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN edgeapplications_history.seq IS 'The log entry that began it; null if that is before the horizon';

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
  CAST(t.statuses AS jsonb) AS statuses,
  t.error,
  t.ordinal
FROM kt_edge_application_resources t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW edge_application_resources IS 'The manifests of each edge application';
COMMENT ON COLUMN edge_application_resources.cluster IS 'The cluster''s name';
COMMENT ON COLUMN edge_application_resources.namespace IS 'The object''s namespace';
COMMENT ON COLUMN edge_application_resources.application IS 'The edge application''s name';
COMMENT ON COLUMN edge_application_resources.api_group IS 'The manifest''s API group; empty for the core group';
COMMENT ON COLUMN edge_application_resources.version IS 'Its API version, without the group';
COMMENT ON COLUMN edge_application_resources.kind IS 'Its kind';
COMMENT ON COLUMN edge_application_resources.resource_namespace IS 'Its namespace, by default the application''s';
COMMENT ON COLUMN edge_application_resources.name IS 'Its name';
COMMENT ON COLUMN edge_application_resources.status IS '`uninitialized`, `processing` or `available`';
COMMENT ON COLUMN edge_application_resources.reported IS 'How many objects are reported for it; a Deployment has one for each target';
COMMENT ON COLUMN edge_application_resources.available IS 'How many of those are available';
COMMENT ON COLUMN edge_application_resources.statuses IS 'The `name`, `target` and `status` of each';
COMMENT ON COLUMN edge_application_resources.error IS 'Why it cannot be decoded, or does not belong here';
COMMENT ON COLUMN edge_application_resources.ordinal IS 'The manifest''s place in the application, from 0';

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
  CAST(t.statuses AS jsonb) AS statuses,
  t.error,
  t.ordinal,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, api_group, version, kind, resource_namespace, name, status, reported, available, statuses, error, CAST(NULL AS BIGINT) AS until_at FROM kt_edge_application_resources
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, api_group, version, kind, resource_namespace, name, status, reported, available, statuses, error, until_at FROM kt_edge_application_resources_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW edge_application_resources_history IS 'Each version of each row of `edge_application_resources`, the current one included';
COMMENT ON COLUMN edge_application_resources_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN edge_application_resources_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN edge_application_resources_history.application IS 'The edge application''s name';
COMMENT ON COLUMN edge_application_resources_history.api_group IS 'The manifest''s API group; empty for the core group';
COMMENT ON COLUMN edge_application_resources_history.version IS 'Its API version, without the group';
COMMENT ON COLUMN edge_application_resources_history.kind IS 'Its kind';
COMMENT ON COLUMN edge_application_resources_history.resource_namespace IS 'Its namespace, by default the application''s';
COMMENT ON COLUMN edge_application_resources_history.name IS 'Its name';
COMMENT ON COLUMN edge_application_resources_history.status IS '`uninitialized`, `processing` or `available`';
COMMENT ON COLUMN edge_application_resources_history.reported IS 'How many objects are reported for it; a Deployment has one for each target';
COMMENT ON COLUMN edge_application_resources_history.available IS 'How many of those are available';
COMMENT ON COLUMN edge_application_resources_history.statuses IS 'The `name`, `target` and `status` of each';
COMMENT ON COLUMN edge_application_resources_history.error IS 'Why it cannot be decoded, or does not belong here';
COMMENT ON COLUMN edge_application_resources_history.ordinal IS 'The manifest''s place in the application, from 0';
COMMENT ON COLUMN edge_application_resources_history.valid_from IS 'When this version began';
COMMENT ON COLUMN edge_application_resources_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN edge_application_resources_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW edge_application_targets AS SELECT
  c.name AS cluster,
  t.namespace,
  t.application,
  t.node_group,
  CAST(t.selector AS jsonb) AS selector,
  t.replicas,
  CAST(t.overriders AS jsonb) AS overriders,
  t.error
FROM kt_edge_application_targets t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW edge_application_targets IS 'The targets of each edge application: node groups, then label selectors';
COMMENT ON COLUMN edge_application_targets.cluster IS 'The cluster''s name';
COMMENT ON COLUMN edge_application_targets.namespace IS 'The object''s namespace';
COMMENT ON COLUMN edge_application_targets.application IS 'The edge application''s name';
COMMENT ON COLUMN edge_application_targets.node_group IS 'The node group; null for a target by labels';
COMMENT ON COLUMN edge_application_targets.selector IS 'The label selector; null for a node group';
COMMENT ON COLUMN edge_application_targets.replicas IS 'The replicas that it gives each Deployment, if it overrides them';
COMMENT ON COLUMN edge_application_targets.overriders IS 'All its overriders, after redaction';
COMMENT ON COLUMN edge_application_targets.error IS 'What is wrong with it';

CREATE VIEW edge_application_targets_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.application,
  t.node_group,
  CAST(t.selector AS jsonb) AS selector,
  t.replicas,
  CAST(t.overriders AS jsonb) AS overriders,
  t.error,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, node_group, selector, replicas, overriders, error, CAST(NULL AS BIGINT) AS until_at FROM kt_edge_application_targets
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, application, node_group, selector, replicas, overriders, error, until_at FROM kt_edge_application_targets_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW edge_application_targets_history IS 'Each version of each row of `edge_application_targets`, the current one included';
COMMENT ON COLUMN edge_application_targets_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN edge_application_targets_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN edge_application_targets_history.application IS 'The edge application''s name';
COMMENT ON COLUMN edge_application_targets_history.node_group IS 'The node group; null for a target by labels';
COMMENT ON COLUMN edge_application_targets_history.selector IS 'The label selector; null for a node group';
COMMENT ON COLUMN edge_application_targets_history.replicas IS 'The replicas that it gives each Deployment, if it overrides them';
COMMENT ON COLUMN edge_application_targets_history.overriders IS 'All its overriders, after redaction';
COMMENT ON COLUMN edge_application_targets_history.error IS 'What is wrong with it';
COMMENT ON COLUMN edge_application_targets_history.valid_from IS 'When this version began';
COMMENT ON COLUMN edge_application_targets_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN edge_application_targets_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW nodegroups AS SELECT
  c.name AS cluster,
  t.name,
  t.ready,
  t.member_count,
  CAST(t.members AS jsonb) AS members,
  CAST(t.unready_members AS jsonb) AS unready_members,
  CAST(t.refused AS jsonb) AS refused,
  CAST(t.named_nodes AS jsonb) AS named_nodes,
  CAST(t.match_labels AS jsonb) AS match_labels,
  t.topology_enabled <> 0 AS topology_enabled,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_nodegroups t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW nodegroups IS 'KubeEdge''s node groups, with their members';
COMMENT ON COLUMN nodegroups.cluster IS 'The cluster''s name';
COMMENT ON COLUMN nodegroups.name IS 'The object''s name';
COMMENT ON COLUMN nodegroups.ready IS 'How many of its members are ready';
COMMENT ON COLUMN nodegroups.member_count IS 'How many members it has';
COMMENT ON COLUMN nodegroups.members IS 'The nodes that have joined it';
COMMENT ON COLUMN nodegroups.unready_members IS 'Those that are not known to be ready';
COMMENT ON COLUMN nodegroups.refused IS 'The reason for each selected node that could not join';
COMMENT ON COLUMN nodegroups.named_nodes IS 'The nodes that it selects by name';
COMMENT ON COLUMN nodegroups.match_labels IS 'The labels that it selects nodes by';
COMMENT ON COLUMN nodegroups.topology_enabled IS 'Whether members get its name as their zone';
COMMENT ON COLUMN nodegroups.created_at IS 'When it was created';
COMMENT ON COLUMN nodegroups.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN nodegroups.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN nodegroups.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN nodegroups.owner_name IS 'That owner''s name';
COMMENT ON COLUMN nodegroups.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN nodegroups.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN nodegroups.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN nodegroups.labels IS 'Its labels';
COMMENT ON COLUMN nodegroups.annotations IS 'Its annotations, after redaction';

CREATE VIEW nodegroups_history AS SELECT
  c.name AS cluster,
  t.name,
  t.ready,
  t.member_count,
  CAST(t.members AS jsonb) AS members,
  CAST(t.unready_members AS jsonb) AS unready_members,
  CAST(t.refused AS jsonb) AS refused,
  CAST(t.named_nodes AS jsonb) AS named_nodes,
  CAST(t.match_labels AS jsonb) AS match_labels,
  t.topology_enabled <> 0 AS topology_enabled,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ready, member_count, members, unready_members, refused, named_nodes, match_labels, topology_enabled, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_nodegroups
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, ready, member_count, members, unready_members, refused, named_nodes, match_labels, topology_enabled, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_nodegroups_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW nodegroups_history IS 'Each version of each row of `nodegroups`, the current one included';
COMMENT ON COLUMN nodegroups_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN nodegroups_history.name IS 'The object''s name';
COMMENT ON COLUMN nodegroups_history.ready IS 'How many of its members are ready';
COMMENT ON COLUMN nodegroups_history.member_count IS 'How many members it has';
COMMENT ON COLUMN nodegroups_history.members IS 'The nodes that have joined it';
COMMENT ON COLUMN nodegroups_history.unready_members IS 'Those that are not known to be ready';
COMMENT ON COLUMN nodegroups_history.refused IS 'The reason for each selected node that could not join';
COMMENT ON COLUMN nodegroups_history.named_nodes IS 'The nodes that it selects by name';
COMMENT ON COLUMN nodegroups_history.match_labels IS 'The labels that it selects nodes by';
COMMENT ON COLUMN nodegroups_history.topology_enabled IS 'Whether members get its name as their zone';
COMMENT ON COLUMN nodegroups_history.created_at IS 'When it was created';
COMMENT ON COLUMN nodegroups_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN nodegroups_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN nodegroups_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN nodegroups_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN nodegroups_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN nodegroups_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN nodegroups_history.labels IS 'Its labels';
COMMENT ON COLUMN nodegroups_history.valid_from IS 'When this version began';
COMMENT ON COLUMN nodegroups_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN nodegroups_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW managedclusters AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.accepted <> 0 AS accepted,
  t.cluster_set,
  t.version,
  t.cpu_allocatable_millis,
  t.memory_allocatable_bytes,
  CAST(t.taints AS jsonb) AS taints,
  CAST(t.claims AS jsonb) AS claims,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_managedclusters t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW managedclusters IS 'The clusters that an Open Cluster Management hub manages';
COMMENT ON COLUMN managedclusters.cluster IS 'The cluster''s name';
COMMENT ON COLUMN managedclusters.name IS 'The object''s name';
COMMENT ON COLUMN managedclusters.status IS '`unaccepted`, `joining`, `available`, `unavailable` or `unknown`';
COMMENT ON COLUMN managedclusters.accepted IS 'Whether the hub accepts it';
COMMENT ON COLUMN managedclusters.cluster_set IS 'The set that its label puts it in';
COMMENT ON COLUMN managedclusters.version IS 'Its version of Kubernetes';
COMMENT ON COLUMN managedclusters.cpu_allocatable_millis IS 'Its CPU for pods';
COMMENT ON COLUMN managedclusters.memory_allocatable_bytes IS 'Its memory for pods';
COMMENT ON COLUMN managedclusters.taints IS 'Its taints, as `key:effect`';
COMMENT ON COLUMN managedclusters.claims IS 'The `name` and `value` of its claims';
COMMENT ON COLUMN managedclusters.created_at IS 'When it was created';
COMMENT ON COLUMN managedclusters.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN managedclusters.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN managedclusters.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN managedclusters.owner_name IS 'That owner''s name';
COMMENT ON COLUMN managedclusters.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN managedclusters.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN managedclusters.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN managedclusters.labels IS 'Its labels';
COMMENT ON COLUMN managedclusters.annotations IS 'Its annotations, after redaction';

CREATE VIEW managedclusters_history AS SELECT
  c.name AS cluster,
  t.name,
  t.status,
  t.accepted <> 0 AS accepted,
  t.cluster_set,
  t.version,
  t.cpu_allocatable_millis,
  t.memory_allocatable_bytes,
  CAST(t.taints AS jsonb) AS taints,
  CAST(t.claims AS jsonb) AS claims,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, accepted, cluster_set, version, cpu_allocatable_millis, memory_allocatable_bytes, taints, claims, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_managedclusters
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, accepted, cluster_set, version, cpu_allocatable_millis, memory_allocatable_bytes, taints, claims, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_managedclusters_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW managedclusters_history IS 'Each version of each row of `managedclusters`, the current one included';
COMMENT ON COLUMN managedclusters_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN managedclusters_history.name IS 'The object''s name';
COMMENT ON COLUMN managedclusters_history.status IS '`unaccepted`, `joining`, `available`, `unavailable` or `unknown`';
COMMENT ON COLUMN managedclusters_history.accepted IS 'Whether the hub accepts it';
COMMENT ON COLUMN managedclusters_history.cluster_set IS 'The set that its label puts it in';
COMMENT ON COLUMN managedclusters_history.version IS 'Its version of Kubernetes';
COMMENT ON COLUMN managedclusters_history.cpu_allocatable_millis IS 'Its CPU for pods';
COMMENT ON COLUMN managedclusters_history.memory_allocatable_bytes IS 'Its memory for pods';
COMMENT ON COLUMN managedclusters_history.taints IS 'Its taints, as `key:effect`';
COMMENT ON COLUMN managedclusters_history.claims IS 'The `name` and `value` of its claims';
COMMENT ON COLUMN managedclusters_history.created_at IS 'When it was created';
COMMENT ON COLUMN managedclusters_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN managedclusters_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN managedclusters_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN managedclusters_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN managedclusters_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN managedclusters_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN managedclusters_history.labels IS 'Its labels';
COMMENT ON COLUMN managedclusters_history.valid_from IS 'When this version began';
COMMENT ON COLUMN managedclusters_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN managedclusters_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW placements AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.message,
  t.selected,
  t.desired,
  CAST(t.cluster_sets AS jsonb) AS cluster_sets,
  CAST(t.predicates AS jsonb) AS predicates,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_placements t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW placements IS 'Open Cluster Management''s placements: requests for a choice of clusters';
COMMENT ON COLUMN placements.cluster IS 'The cluster''s name';
COMMENT ON COLUMN placements.namespace IS 'The object''s namespace';
COMMENT ON COLUMN placements.name IS 'The object''s name';
COMMENT ON COLUMN placements.status IS '`pending`, `satisfied`, `unsatisfied` or `misconfigured`';
COMMENT ON COLUMN placements.reason IS 'The hub''s reason for that';
COMMENT ON COLUMN placements.message IS 'The same in words';
COMMENT ON COLUMN placements.selected IS 'How many clusters the hub has chosen';
COMMENT ON COLUMN placements.desired IS 'How many it asks for; null for all that match';
COMMENT ON COLUMN placements.cluster_sets IS 'The sets that it is limited to';
COMMENT ON COLUMN placements.predicates IS 'Its selectors, of which one must match';
COMMENT ON COLUMN placements.created_at IS 'When it was created';
COMMENT ON COLUMN placements.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN placements.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN placements.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN placements.owner_name IS 'That owner''s name';
COMMENT ON COLUMN placements.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN placements.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN placements.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN placements.labels IS 'Its labels';
COMMENT ON COLUMN placements.annotations IS 'Its annotations, after redaction';

CREATE VIEW placements_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.message,
  t.selected,
  t.desired,
  CAST(t.cluster_sets AS jsonb) AS cluster_sets,
  CAST(t.predicates AS jsonb) AS predicates,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, message, selected, desired, cluster_sets, predicates, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_placements
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, message, selected, desired, cluster_sets, predicates, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_placements_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW placements_history IS 'Each version of each row of `placements`, the current one included';
COMMENT ON COLUMN placements_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN placements_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN placements_history.name IS 'The object''s name';
COMMENT ON COLUMN placements_history.status IS '`pending`, `satisfied`, `unsatisfied` or `misconfigured`';
COMMENT ON COLUMN placements_history.reason IS 'The hub''s reason for that';
COMMENT ON COLUMN placements_history.message IS 'The same in words';
COMMENT ON COLUMN placements_history.selected IS 'How many clusters the hub has chosen';
COMMENT ON COLUMN placements_history.desired IS 'How many it asks for; null for all that match';
COMMENT ON COLUMN placements_history.cluster_sets IS 'The sets that it is limited to';
COMMENT ON COLUMN placements_history.predicates IS 'Its selectors, of which one must match';
COMMENT ON COLUMN placements_history.created_at IS 'When it was created';
COMMENT ON COLUMN placements_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN placements_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN placements_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN placements_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN placements_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN placements_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN placements_history.labels IS 'Its labels';
COMMENT ON COLUMN placements_history.valid_from IS 'When this version began';
COMMENT ON COLUMN placements_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN placements_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW placementdecisions AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.placement,
  t.selected,
  CAST(t.managed_clusters AS jsonb) AS managed_clusters,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_placementdecisions t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW placementdecisions IS 'The clusters that a hub has chosen; a placement has a row for each 100 or fewer';
COMMENT ON COLUMN placementdecisions.cluster IS 'The cluster''s name';
COMMENT ON COLUMN placementdecisions.namespace IS 'The object''s namespace';
COMMENT ON COLUMN placementdecisions.name IS 'The object''s name';
COMMENT ON COLUMN placementdecisions.placement IS 'The placement that it answers';
COMMENT ON COLUMN placementdecisions.selected IS 'How many clusters it names';
COMMENT ON COLUMN placementdecisions.managed_clusters IS 'Their names';
COMMENT ON COLUMN placementdecisions.created_at IS 'When it was created';
COMMENT ON COLUMN placementdecisions.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN placementdecisions.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN placementdecisions.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN placementdecisions.owner_name IS 'That owner''s name';
COMMENT ON COLUMN placementdecisions.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN placementdecisions.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN placementdecisions.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN placementdecisions.labels IS 'Its labels';
COMMENT ON COLUMN placementdecisions.annotations IS 'Its annotations, after redaction';

CREATE VIEW placementdecisions_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.placement,
  t.selected,
  CAST(t.managed_clusters AS jsonb) AS managed_clusters,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, placement, selected, managed_clusters, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_placementdecisions
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, placement, selected, managed_clusters, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_placementdecisions_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW placementdecisions_history IS 'Each version of each row of `placementdecisions`, the current one included';
COMMENT ON COLUMN placementdecisions_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN placementdecisions_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN placementdecisions_history.name IS 'The object''s name';
COMMENT ON COLUMN placementdecisions_history.placement IS 'The placement that it answers';
COMMENT ON COLUMN placementdecisions_history.selected IS 'How many clusters it names';
COMMENT ON COLUMN placementdecisions_history.managed_clusters IS 'Their names';
COMMENT ON COLUMN placementdecisions_history.created_at IS 'When it was created';
COMMENT ON COLUMN placementdecisions_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN placementdecisions_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN placementdecisions_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN placementdecisions_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN placementdecisions_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN placementdecisions_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN placementdecisions_history.labels IS 'Its labels';
COMMENT ON COLUMN placementdecisions_history.valid_from IS 'When this version began';
COMMENT ON COLUMN placementdecisions_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN placementdecisions_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW manifestworks AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.manifests,
  CAST(t.resources AS jsonb) AS resources,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_manifestworks t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW manifestworks IS 'Objects to be applied to the managed cluster that the namespace is named after';
COMMENT ON COLUMN manifestworks.cluster IS 'The cluster''s name';
COMMENT ON COLUMN manifestworks.namespace IS 'The object''s namespace';
COMMENT ON COLUMN manifestworks.name IS 'The object''s name';
COMMENT ON COLUMN manifestworks.status IS '`pending`, `applied`, `available`, `degraded` or `failed`';
COMMENT ON COLUMN manifestworks.reason IS 'The agent''s reason for that';
COMMENT ON COLUMN manifestworks.manifests IS 'How many manifests it holds';
COMMENT ON COLUMN manifestworks.resources IS 'Each of them in order, as `Kind/name`';
COMMENT ON COLUMN manifestworks.created_at IS 'When it was created';
COMMENT ON COLUMN manifestworks.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN manifestworks.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN manifestworks.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN manifestworks.owner_name IS 'That owner''s name';
COMMENT ON COLUMN manifestworks.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN manifestworks.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN manifestworks.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN manifestworks.labels IS 'Its labels';
COMMENT ON COLUMN manifestworks.annotations IS 'Its annotations, after redaction';

CREATE VIEW manifestworks_history AS SELECT
  c.name AS cluster,
  t.namespace,
  t.name,
  t.status,
  t.reason,
  t.manifests,
  CAST(t.resources AS jsonb) AS resources,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, manifests, resources, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_manifestworks
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, status, reason, manifests, resources, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_manifestworks_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW manifestworks_history IS 'Each version of each row of `manifestworks`, the current one included';
COMMENT ON COLUMN manifestworks_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN manifestworks_history.namespace IS 'The object''s namespace';
COMMENT ON COLUMN manifestworks_history.name IS 'The object''s name';
COMMENT ON COLUMN manifestworks_history.status IS '`pending`, `applied`, `available`, `degraded` or `failed`';
COMMENT ON COLUMN manifestworks_history.reason IS 'The agent''s reason for that';
COMMENT ON COLUMN manifestworks_history.manifests IS 'How many manifests it holds';
COMMENT ON COLUMN manifestworks_history.resources IS 'Each of them in order, as `Kind/name`';
COMMENT ON COLUMN manifestworks_history.created_at IS 'When it was created';
COMMENT ON COLUMN manifestworks_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN manifestworks_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN manifestworks_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN manifestworks_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN manifestworks_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN manifestworks_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN manifestworks_history.labels IS 'Its labels';
COMMENT ON COLUMN manifestworks_history.valid_from IS 'When this version began';
COMMENT ON COLUMN manifestworks_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN manifestworks_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW custom_resources AS SELECT
  c.name AS cluster,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.resource,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM kt_custom_resources t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW custom_resources IS 'Objects of every kind that has no table of its own';
COMMENT ON COLUMN custom_resources.cluster IS 'The cluster''s name';
COMMENT ON COLUMN custom_resources.namespace IS 'Null for an object outside namespaces';
COMMENT ON COLUMN custom_resources.name IS 'The object''s name';
COMMENT ON COLUMN custom_resources.resource IS 'Such as `widgets.example.com`';
COMMENT ON COLUMN custom_resources.created_at IS 'When it was created';
COMMENT ON COLUMN custom_resources.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN custom_resources.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN custom_resources.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN custom_resources.owner_name IS 'That owner''s name';
COMMENT ON COLUMN custom_resources.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN custom_resources.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN custom_resources.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN custom_resources.labels IS 'Its labels';
COMMENT ON COLUMN custom_resources.annotations IS 'Its annotations, after redaction';

CREATE VIEW custom_resources_history AS SELECT
  c.name AS cluster,
  NULLIF(t.namespace, '') AS namespace,
  t.name,
  t.resource,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.display_name,
  to_timestamp(t.deletion_at / 1000.0::float8) AS deletion_at,
  t.owner_kind,
  t.owner_name,
  t.owner_uid,
  t.uid,
  CAST(t.labels AS jsonb) AS labels,
  to_timestamp(greatest(t.since_at, c.horizon_at) / 1000.0::float8) AS valid_from,
  to_timestamp(t.until_at / 1000.0::float8) AS valid_to,
  CASE WHEN t.since_at > c.horizon_at THEN t.since_id & 1099511627775 END AS seq
FROM (SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, resource, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, CAST(NULL AS BIGINT) AS until_at FROM kt_custom_resources
    UNION ALL SELECT id, cluster_id, since_id, since_at, ordinal, namespace, name, resource, created_at, label_bits, display_name, deletion_at, owner_kind, owner_name, owner_uid, other_owners, uid, labels, extra, until_at FROM kt_custom_resources_past) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW custom_resources_history IS 'Each version of each row of `custom_resources`, the current one included';
COMMENT ON COLUMN custom_resources_history.cluster IS 'The cluster''s name';
COMMENT ON COLUMN custom_resources_history.namespace IS 'Null for an object outside namespaces';
COMMENT ON COLUMN custom_resources_history.name IS 'The object''s name';
COMMENT ON COLUMN custom_resources_history.resource IS 'Such as `widgets.example.com`';
COMMENT ON COLUMN custom_resources_history.created_at IS 'When it was created';
COMMENT ON COLUMN custom_resources_history.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN custom_resources_history.deletion_at IS 'When its grace period ends, once deletion is asked for';
COMMENT ON COLUMN custom_resources_history.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN custom_resources_history.owner_name IS 'That owner''s name';
COMMENT ON COLUMN custom_resources_history.owner_uid IS 'That owner''s uid';
COMMENT ON COLUMN custom_resources_history.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN custom_resources_history.labels IS 'Its labels';
COMMENT ON COLUMN custom_resources_history.valid_from IS 'When this version began';
COMMENT ON COLUMN custom_resources_history.valid_to IS 'When it ended; null for the current one';
COMMENT ON COLUMN custom_resources_history.seq IS 'The log entry that began it; null if that is before the horizon';

CREATE VIEW actions AS SELECT
  to_timestamp(t.acted_at / 1000.0::float8) AS acted_at,
  t.cluster,
  t.actor,
  t.capability,
  t.verb,
  t.object,
  t.dry_run <> 0 AS dry_run,
  t.outcome,
  NULLIF(t.message, '') AS message
FROM kt_actions t;
COMMENT ON VIEW actions IS 'Each write that kubetables made to a cluster, or tried to';
COMMENT ON COLUMN actions.acted_at IS 'When it ended';
COMMENT ON COLUMN actions.cluster IS 'The cluster''s name at that time';
COMMENT ON COLUMN actions.actor IS 'Who asked for it';
COMMENT ON COLUMN actions.capability IS 'The part of kubetables that acted, such as `namespace_setup`';
COMMENT ON COLUMN actions.verb IS 'Such as `create` or `delete`';
COMMENT ON COLUMN actions.object IS 'What it acted on, such as `roles/shop/admin`';
COMMENT ON COLUMN actions.dry_run IS 'Whether it was only tried';
COMMENT ON COLUMN actions.outcome IS '`succeeded` or `failed`';
COMMENT ON COLUMN actions.message IS 'Why it failed, or further detail';

CREATE VIEW reactors AS SELECT
  c.name AS cluster,
  t.reactor,
  t.position,
  t.error
FROM kt_reactors t
  JOIN kt_clusters c ON c.id = t.cluster_id JOIN kt_reactors r ON r.reactor = t.reactor AND r.cluster_id = t.cluster_id AND r.epoch = c.epoch;
COMMENT ON VIEW reactors IS 'The reactors of each cluster''s latest worker';
COMMENT ON COLUMN reactors.cluster IS 'The cluster''s name';
COMMENT ON COLUMN reactors.reactor IS 'Such as `namespace_setup`';
COMMENT ON COLUMN reactors.position IS 'Where it goes on reading the log';
COMMENT ON COLUMN reactors.error IS 'What keeps it from following the cluster';

CREATE VIEW reactor_tasks AS SELECT
  c.name AS cluster,
  t.reactor,
  t.subject,
  t.uid,
  t.task,
  CASE WHEN t.error IS NOT NULL THEN 'failed' WHEN t.done_at IS NULL THEN 'pending' ELSE 'done' END AS state,
  t.attempts,
  t.error,
  to_timestamp(t.done_at / 1000.0::float8) AS done_at
FROM kt_reactor_tasks t
  JOIN kt_clusters c ON c.id = t.cluster_id JOIN kt_reactors r ON r.reactor = t.reactor AND r.cluster_id = t.cluster_id AND r.epoch = c.epoch;
COMMENT ON VIEW reactor_tasks IS 'What those reactors have done, or owe';
COMMENT ON COLUMN reactor_tasks.cluster IS 'The cluster''s name';
COMMENT ON COLUMN reactor_tasks.reactor IS 'Such as `namespace_setup`';
COMMENT ON COLUMN reactor_tasks.subject IS 'What the task is about, such as a namespace''s name';
COMMENT ON COLUMN reactor_tasks.uid IS 'The subject''s uid';
COMMENT ON COLUMN reactor_tasks.task IS 'Such as `objects` or `namespace.created`';
COMMENT ON COLUMN reactor_tasks.state IS '`pending`, `done`, or `failed` and due for another attempt';
COMMENT ON COLUMN reactor_tasks.attempts IS 'How many times in a row it has failed';
COMMENT ON COLUMN reactor_tasks.error IS 'Why the last attempt failed';
COMMENT ON COLUMN reactor_tasks.done_at IS 'When it last succeeded';

CREATE VIEW workloads AS SELECT
  c.name AS cluster,
  t.kind,
  t.namespace,
  t.name,
  t.status,
  t.desired,
  t.ready,
  CAST(t.images AS jsonb) AS images,
  to_timestamp(t.updated_at / 1000.0::float8) AS updated_at,
  to_timestamp(t.created_at / 1000.0::float8) AS created_at,
  t.owner_kind,
  t.owner_name,
  t.uid,
  t.resource_version,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations
FROM (
    SELECT cluster_id, 'Deployment' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_deployments
    UNION ALL SELECT cluster_id, 'StatefulSet' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_statefulsets
    UNION ALL SELECT cluster_id, 'DaemonSet' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_daemonsets
    UNION ALL SELECT cluster_id, 'CronJob' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_cronjobs
    UNION ALL SELECT cluster_id, 'Job' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_jobs
    UNION ALL SELECT cluster_id, 'ReplicaSet' AS kind, namespace, name, status, desired, ready, images, updated_at, created_at, owner_kind, owner_name, uid, resource_version, labels, annotations FROM kt_replicasets) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW workloads IS 'Deployments, stateful sets, daemon sets, cron jobs, jobs and replica sets together';
COMMENT ON COLUMN workloads.cluster IS 'The cluster''s name';
COMMENT ON COLUMN workloads.kind IS 'Such as `Deployment`';
COMMENT ON COLUMN workloads.namespace IS 'The object''s namespace';
COMMENT ON COLUMN workloads.name IS 'The object''s name';
COMMENT ON COLUMN workloads.status IS '`running` if `ready` equals `desired`, `stopped` if both are 0, otherwise `updating`';
COMMENT ON COLUMN workloads.desired IS 'How many pods it should have';
COMMENT ON COLUMN workloads.ready IS 'How many of its pods are ready';
COMMENT ON COLUMN workloads.images IS 'The images in its pod template';
COMMENT ON COLUMN workloads.updated_at IS 'When a condition last changed, or else when it was created';
COMMENT ON COLUMN workloads.created_at IS 'When it was created';
COMMENT ON COLUMN workloads.owner_kind IS 'The kind of its controller, or else of its first owner';
COMMENT ON COLUMN workloads.owner_name IS 'That owner''s name';
COMMENT ON COLUMN workloads.uid IS 'Tells it from other objects that had the same name';
COMMENT ON COLUMN workloads.resource_version IS 'The cluster''s version of it';
COMMENT ON COLUMN workloads.labels IS 'Its labels';
COMMENT ON COLUMN workloads.annotations IS 'Its annotations, after redaction';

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
  CROSS JOIN jsonb_each_text(CAST(t.labels AS jsonb)) AS e;
COMMENT ON VIEW labels IS 'Each label of each object';
COMMENT ON COLUMN labels.cluster IS 'The cluster''s name';
COMMENT ON COLUMN labels.resource IS 'Such as `pods` or `deployments.apps`';
COMMENT ON COLUMN labels.namespace IS 'Null for an object outside namespaces';
COMMENT ON COLUMN labels.name IS 'The object''s name';
COMMENT ON COLUMN labels.uid IS 'The object''s uid';
COMMENT ON COLUMN labels.key IS 'The label''s key';
COMMENT ON COLUMN labels.value IS 'The label''s value';

CREATE VIEW daily_usage AS SELECT
  c.name AS cluster,
  t.namespace,
  to_timestamp(t.from_at / 86400000 * 86400000 / 1000.0::float8) AS day,
  to_timestamp(t.from_at / 1000.0::float8) AS started_at,
  to_timestamp(t.to_at / 1000.0::float8) AS ended_at,
  CAST(t.labels AS jsonb) AS labels,
  CAST(t.annotations AS jsonb) AS annotations,
  round((CAST(t.pod_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS pod_hours,
  round((CAST(t.cpu_total AS DOUBLE PRECISION) / 3600000000) * 1e6 + 1e-6) / 1e6 AS core_hours,
  round((CAST(t.memory_total AS DOUBLE PRECISION) / 3865470566400000) * 1e6 + 1e-6) / 1e6 AS gib_hours,
  round((CAST(t.gpu_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS gpu_hours,
  round((CAST(t.observed_millis AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS observed_hours,
  t.sealed <> 0 AS sealed
FROM (SELECT u.*, 1 AS sealed FROM kt_sealed_usage u
  UNION ALL SELECT u.*, 0 FROM (SELECT p.*, coalesce((SELECT CAST(max(greatest(o.synced - coalesce(o.missed, 0), 0)) AS BIGINT) FROM (SELECT greatest(least(s.synced_at, p.to_at) - greatest(s.first_synced_at, p.from_at), 0) AS synced, (SELECT sum(greatest(least(g.to_at, p.to_at) - greatest(g.from_at, p.from_at), 0)) FROM kt_gaps g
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
  FROM (SELECT t.cluster_id, greatest(s.from_at, coalesce(n.from_at, s.from_at)) AS from_at, least(s.to_at, coalesce(n.to_at, s.to_at)) AS to_at, t.namespace, n.labels, n.annotations
    FROM (SELECT cluster_id, greatest(from_at, n * 86400000) AS from_at, least(to_at, (n + 1) * 86400000) AS to_at
    FROM (SELECT c.id AS cluster_id, coalesce(c.sealed_at, (SELECT e.observed_at FROM kt_log e WHERE e.id = (c.id << 40) + 1 AND e.cluster_id = c.id) / 86400000 * 86400000) AS from_at, greatest(c.observed_at, coalesce((SELECT max(s.synced_at) FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = c.id), 0)) AS to_at FROM kt_clusters c) d, generate_series(from_at / 86400000, (to_at - 1) / 86400000) n WHERE from_at < to_at OFFSET 0) s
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
COMMENT ON VIEW daily_usage IS 'What each namespace''s pods held on each UTC day, in several rows if the namespace changed that day';
COMMENT ON COLUMN daily_usage.cluster IS 'The cluster''s name';
COMMENT ON COLUMN daily_usage.namespace IS 'The namespace''s name';
COMMENT ON COLUMN daily_usage.day IS 'The midnight at which the day began';
COMMENT ON COLUMN daily_usage.started_at IS 'The start of the part of the day that the row covers';
COMMENT ON COLUMN daily_usage.ended_at IS 'Its end';
COMMENT ON COLUMN daily_usage.labels IS 'The namespace''s labels then; null if namespaces are not synced';
COMMENT ON COLUMN daily_usage.annotations IS 'Its annotations then';
COMMENT ON COLUMN daily_usage.pod_hours IS 'How long pods were scheduled and not finished';
COMMENT ON COLUMN daily_usage.core_hours IS 'Their CPU requests in cores, times hours';
COMMENT ON COLUMN daily_usage.gib_hours IS 'Their memory requests in GiB, times hours';
COMMENT ON COLUMN daily_usage.gpu_hours IS 'Their GPU requests, times hours';
COMMENT ON COLUMN daily_usage.observed_hours IS 'How long its pods were being watched';
COMMENT ON COLUMN daily_usage.sealed IS 'Whether the row is final, and will outlive the history';

CREATE VIEW applications AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.name AS TEXT) COLLATE "C" AS name,
  CAST(t.revision AS BIGINT) AS revision,
  CAST(t.status AS TEXT) COLLATE "C" AS status,
  CAST(t.chart AS TEXT) COLLATE "C" AS chart,
  CAST(t.chart_version AS TEXT) COLLATE "C" AS chart_version,
  CAST(t.app_version AS TEXT) COLLATE "C" AS app_version,
  to_timestamp(CAST(t.updated_at AS BIGINT) / 1000.0::float8) AS updated_at,
  to_timestamp(CAST(t.created_at AS BIGINT) / 1000.0::float8) AS created_at,
  CAST(t.chart_description AS TEXT) COLLATE "C" AS chart_description,
  CAST(t.chart_home AS TEXT) COLLATE "C" AS chart_home,
  CAST(t.chart_icon AS TEXT) COLLATE "C" AS chart_icon,
  CAST(CAST(t.chart_keywords AS TEXT) COLLATE "C" AS jsonb) AS chart_keywords,
  CAST(CAST(t.chart_sources AS TEXT) COLLATE "C" AS jsonb) AS chart_sources,
  CAST(CAST(t.chart_maintainers AS TEXT) COLLATE "C" AS jsonb) AS chart_maintainers,
  CAST(t.driver AS TEXT) COLLATE "C" AS driver,
  CAST(t.partial AS BIGINT) <> 0 AS partial,
  CAST(n.display_name AS TEXT) COLLATE "C" AS display_name,
  CAST(n.description AS TEXT) COLLATE "C" AS description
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
    WHERE NOT (('secrets', o.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0) OR ('secrets', o.cluster_id, o.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0)) GROUP BY cluster_id, namespace, helm_release) a) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  LEFT JOIN kt_application_names n ON n.cluster_id = c.id AND n.namespace = t.namespace AND n.name = t.name
WHERE t.recency = 1;
COMMENT ON VIEW applications IS 'Each Helm release, at its latest revision';
COMMENT ON COLUMN applications.cluster IS 'The cluster''s name';
COMMENT ON COLUMN applications.namespace IS 'The release''s namespace';
COMMENT ON COLUMN applications.name IS 'The release''s name';
COMMENT ON COLUMN applications.revision IS 'The revision''s number';
COMMENT ON COLUMN applications.status IS 'As Helm has it, such as `deployed`, `failed` or `pending-upgrade`';
COMMENT ON COLUMN applications.chart IS 'The chart''s name';
COMMENT ON COLUMN applications.chart_version IS 'The chart''s version';
COMMENT ON COLUMN applications.app_version IS 'The version of the software in the chart';
COMMENT ON COLUMN applications.updated_at IS 'When the revision was deployed';
COMMENT ON COLUMN applications.created_at IS 'When the release was installed';
COMMENT ON COLUMN applications.chart_description IS 'What the chart says of itself';
COMMENT ON COLUMN applications.chart_home IS 'The chart''s home page';
COMMENT ON COLUMN applications.chart_icon IS 'The URL of the chart''s icon';
COMMENT ON COLUMN applications.chart_keywords IS 'The chart''s keywords';
COMMENT ON COLUMN applications.chart_sources IS 'The URLs of the chart''s sources';
COMMENT ON COLUMN applications.chart_maintainers IS 'The names of the chart''s maintainers';
COMMENT ON COLUMN applications.driver IS 'Where Helm stores it: `secret` or `configmap`';
COMMENT ON COLUMN applications.partial IS 'Whether it is known only from its objects, since Secrets are not read';
COMMENT ON COLUMN applications.display_name IS 'The name given to it for people to read';
COMMENT ON COLUMN applications.description IS 'The description given to it';

CREATE VIEW application_revisions AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.name AS TEXT) COLLATE "C" AS name,
  CAST(t.revision AS BIGINT) AS revision,
  CAST(t.status AS TEXT) COLLATE "C" AS status,
  CAST(t.chart AS TEXT) COLLATE "C" AS chart,
  CAST(t.chart_version AS TEXT) COLLATE "C" AS chart_version,
  CAST(t.app_version AS TEXT) COLLATE "C" AS app_version,
  to_timestamp(CAST(t.updated_at AS BIGINT) / 1000.0::float8) AS updated_at,
  to_timestamp(CAST(t.created_at AS BIGINT) / 1000.0::float8) AS created_at,
  CAST(t.chart_description AS TEXT) COLLATE "C" AS chart_description,
  CAST(t.chart_home AS TEXT) COLLATE "C" AS chart_home,
  CAST(t.chart_icon AS TEXT) COLLATE "C" AS chart_icon,
  CAST(CAST(t.chart_keywords AS TEXT) COLLATE "C" AS jsonb) AS chart_keywords,
  CAST(CAST(t.chart_sources AS TEXT) COLLATE "C" AS jsonb) AS chart_sources,
  CAST(CAST(t.chart_maintainers AS TEXT) COLLATE "C" AS jsonb) AS chart_maintainers,
  CAST(t.driver AS TEXT) COLLATE "C" AS driver
FROM (SELECT cluster_id, namespace, 'secret' AS driver, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers FROM kt_secret_releases r
    UNION ALL SELECT cluster_id, namespace, 'configmap' AS driver, name, revision, status, chart, chart_version, app_version, updated_at, created_at, chart_description, chart_home, chart_icon, chart_keywords, chart_sources, chart_maintainers FROM kt_configmap_releases r) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW application_revisions IS 'Each revision that Helm still stores';
COMMENT ON COLUMN application_revisions.cluster IS 'The cluster''s name';
COMMENT ON COLUMN application_revisions.namespace IS 'The release''s namespace';
COMMENT ON COLUMN application_revisions.name IS 'The release''s name';
COMMENT ON COLUMN application_revisions.revision IS 'The revision''s number';
COMMENT ON COLUMN application_revisions.status IS 'As Helm has it, such as `deployed`, `failed` or `pending-upgrade`';
COMMENT ON COLUMN application_revisions.chart IS 'The chart''s name';
COMMENT ON COLUMN application_revisions.chart_version IS 'The chart''s version';
COMMENT ON COLUMN application_revisions.app_version IS 'The version of the software in the chart';
COMMENT ON COLUMN application_revisions.updated_at IS 'When the revision was deployed';
COMMENT ON COLUMN application_revisions.created_at IS 'When the release was installed';
COMMENT ON COLUMN application_revisions.chart_description IS 'What the chart says of itself';
COMMENT ON COLUMN application_revisions.chart_home IS 'The chart''s home page';
COMMENT ON COLUMN application_revisions.chart_icon IS 'The URL of the chart''s icon';
COMMENT ON COLUMN application_revisions.chart_keywords IS 'The chart''s keywords';
COMMENT ON COLUMN application_revisions.chart_sources IS 'The URLs of the chart''s sources';
COMMENT ON COLUMN application_revisions.chart_maintainers IS 'The names of the chart''s maintainers';
COMMENT ON COLUMN application_revisions.driver IS 'Where Helm stores it: `secret` or `configmap`';

CREATE VIEW application_objects AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.name AS TEXT) COLLATE "C" AS application,
  CAST(t.revision AS BIGINT) AS revision,
  CAST(e.value ->> 'apiVersion' AS TEXT) COLLATE "C" AS api_version,
  CAST(e.value ->> 'kind' AS TEXT) COLLATE "C" AS kind,
  CAST(e.value ->> 'namespace' AS TEXT) COLLATE "C" AS object_namespace,
  CAST(e.value ->> 'name' AS TEXT) COLLATE "C" AS name
FROM (SELECT cluster_id, namespace, 'secret' AS driver, name, revision, objects FROM kt_secret_releases r
    UNION ALL SELECT cluster_id, namespace, 'configmap' AS driver, name, revision, objects FROM kt_configmap_releases r) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
  CROSS JOIN jsonb_array_elements(CAST(t.objects AS jsonb)) AS e(value);
COMMENT ON VIEW application_objects IS 'Each object in the manifest of each revision';
COMMENT ON COLUMN application_objects.cluster IS 'The cluster''s name';
COMMENT ON COLUMN application_objects.namespace IS 'The release''s namespace';
COMMENT ON COLUMN application_objects.application IS 'The release''s name';
COMMENT ON COLUMN application_objects.revision IS 'The revision''s number';
COMMENT ON COLUMN application_objects.api_version IS 'Such as `apps/v1`';
COMMENT ON COLUMN application_objects.kind IS 'Such as `Deployment`';
COMMENT ON COLUMN application_objects.object_namespace IS 'The object''s namespace, if the manifest has one';
COMMENT ON COLUMN application_objects.name IS 'The object''s name';

CREATE VIEW capacity AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.node_group AS TEXT) COLLATE "C" AS node_group,
  CAST(t.nodes AS BIGINT) AS nodes,
  CAST(t.schedulable_nodes AS BIGINT) AS schedulable_nodes,
  CAST(t.pods AS BIGINT) AS pods,
  CAST(t.pods_allocatable AS BIGINT) AS pods_allocatable,
  CAST(t.cpu_allocatable_millis AS BIGINT) AS cpu_allocatable_millis,
  CAST(t.cpu_request_millis AS BIGINT) AS cpu_request_millis,
  round(1000.0 * t.cpu_request_millis / NULLIF(t.cpu_allocatable_millis, 0)) / 10 AS cpu_percent,
  CAST(t.cpu_free_millis AS BIGINT) AS cpu_free_millis,
  CAST(t.cpu_limit_millis AS BIGINT) AS cpu_limit_millis,
  CAST(t.memory_allocatable_bytes AS BIGINT) AS memory_allocatable_bytes,
  CAST(t.memory_request_bytes AS BIGINT) AS memory_request_bytes,
  round(1000.0 * t.memory_request_bytes / NULLIF(t.memory_allocatable_bytes, 0)) / 10 AS memory_percent,
  CAST(t.memory_free_bytes AS BIGINT) AS memory_free_bytes,
  CAST(t.memory_limit_bytes AS BIGINT) AS memory_limit_bytes,
  CAST(t.gpu_allocatable AS BIGINT) AS gpu_allocatable,
  CAST(t.gpu_request AS BIGINT) AS gpu_request
FROM (SELECT cluster_id AS cluster_id, CAST(NULL AS TEXT) AS node_group, count(*) AS nodes, sum(schedulable) AS schedulable_nodes,
    sum(cpu_allocatable_millis) AS cpu_allocatable_millis, sum(memory_allocatable_bytes) AS memory_allocatable_bytes, sum(gpu_allocatable) AS gpu_allocatable, sum(pods_allocatable) AS pods_allocatable, sum(cpu_request_millis) AS cpu_request_millis, sum(memory_request_bytes) AS memory_request_bytes, sum(cpu_limit_millis) AS cpu_limit_millis, sum(memory_limit_bytes) AS memory_limit_bytes, sum(gpu_request) AS gpu_request, sum(pods) AS pods, sum(cpu_free_millis) AS cpu_free_millis, sum(memory_free_bytes) AS memory_free_bytes
  FROM (SELECT n.cluster_id, n.name, n.status, n.pool, n.zone, n.instance_type, n.ready * (1 - n.unschedulable) AS schedulable,
    coalesce(p.pods, 0) AS pods, coalesce(n.cpu_allocatable_millis, 0) AS cpu_allocatable_millis, coalesce(n.memory_allocatable_bytes, 0) AS memory_allocatable_bytes, coalesce(n.gpu_allocatable, 0) AS gpu_allocatable, coalesce(n.pods_allocatable, 0) AS pods_allocatable,
    coalesce(p.cpu_request_millis, 0) AS cpu_request_millis, coalesce(p.memory_request_bytes, 0) AS memory_request_bytes, coalesce(p.cpu_limit_millis, 0) AS cpu_limit_millis, coalesce(p.memory_limit_bytes, 0) AS memory_limit_bytes, coalesce(p.gpu_request, 0) AS gpu_request,
    n.ready * (1 - n.unschedulable) * greatest(coalesce(n.cpu_allocatable_millis, 0) - coalesce(p.cpu_request_millis, 0), 0) AS cpu_free_millis,
    n.ready * (1 - n.unschedulable) * greatest(coalesce(n.memory_allocatable_bytes, 0) - coalesce(p.memory_request_bytes, 0), 0) AS memory_free_bytes
  FROM kt_nodes n
  LEFT JOIN (SELECT cluster_id, node, sum(n) AS pods, sum(cpu_request_millis) AS cpu_request_millis, sum(memory_request_bytes) AS memory_request_bytes, sum(cpu_limit_millis) AS cpu_limit_millis, sum(memory_limit_bytes) AS memory_limit_bytes, sum(gpu_request) AS gpu_request
    FROM kt_pods_by_node p WHERE coalesce(phase, '') NOT IN ('Succeeded', 'Failed') GROUP BY 1, 2) p ON p.cluster_id = n.cluster_id AND p.node = n.name) t GROUP BY 1, 2) t
  LEFT JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW capacity IS 'What each cluster''s nodes can hold, against what pods request';
COMMENT ON COLUMN capacity.cluster IS 'The cluster''s name; null when summed by a cluster label';
COMMENT ON COLUMN capacity.node_group IS 'The pool, zone, instance type or cluster label''s value that `by` asks for';
COMMENT ON COLUMN capacity.nodes IS 'How many nodes there are';
COMMENT ON COLUMN capacity.schedulable_nodes IS 'How many are ready and not cordoned';
COMMENT ON COLUMN capacity.pods IS 'The pods that are scheduled there, and have not finished';
COMMENT ON COLUMN capacity.pods_allocatable IS 'How many pods fit';
COMMENT ON COLUMN capacity.cpu_allocatable_millis IS 'The CPU that pods may request';
COMMENT ON COLUMN capacity.cpu_request_millis IS 'The CPU that they do request';
COMMENT ON COLUMN capacity.cpu_percent IS 'Requested CPU as a share of allocatable';
COMMENT ON COLUMN capacity.cpu_free_millis IS 'Unrequested CPU on nodes that are ready and not cordoned';
COMMENT ON COLUMN capacity.cpu_limit_millis IS 'The sum of CPU limits';
COMMENT ON COLUMN capacity.memory_allocatable_bytes IS 'The memory that pods may request';
COMMENT ON COLUMN capacity.memory_request_bytes IS 'The memory that they do request';
COMMENT ON COLUMN capacity.memory_percent IS 'Requested memory as a share of allocatable';
COMMENT ON COLUMN capacity.memory_free_bytes IS 'Unrequested memory on nodes that are ready and not cordoned';
COMMENT ON COLUMN capacity.memory_limit_bytes IS 'The sum of memory limits';
COMMENT ON COLUMN capacity.gpu_allocatable IS 'The GPUs that pods may request';
COMMENT ON COLUMN capacity.gpu_request IS 'The GPUs that they do request';

CREATE VIEW node_capacity AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.name AS TEXT) COLLATE "C" AS node,
  CAST(t.status AS TEXT) COLLATE "C" AS status,
  CAST(t.pool AS TEXT) COLLATE "C" AS pool,
  CAST(t.zone AS TEXT) COLLATE "C" AS zone,
  CAST(t.instance_type AS TEXT) COLLATE "C" AS instance_type,
  CAST(t.pods AS BIGINT) AS pods,
  CAST(t.pods_allocatable AS BIGINT) AS pods_allocatable,
  CAST(t.cpu_allocatable_millis AS BIGINT) AS cpu_allocatable_millis,
  CAST(t.cpu_request_millis AS BIGINT) AS cpu_request_millis,
  round(1000.0 * t.cpu_request_millis / NULLIF(t.cpu_allocatable_millis, 0)) / 10 AS cpu_percent,
  CAST(t.cpu_free_millis AS BIGINT) AS cpu_free_millis,
  CAST(t.cpu_limit_millis AS BIGINT) AS cpu_limit_millis,
  CAST(t.memory_allocatable_bytes AS BIGINT) AS memory_allocatable_bytes,
  CAST(t.memory_request_bytes AS BIGINT) AS memory_request_bytes,
  round(1000.0 * t.memory_request_bytes / NULLIF(t.memory_allocatable_bytes, 0)) / 10 AS memory_percent,
  CAST(t.memory_free_bytes AS BIGINT) AS memory_free_bytes,
  CAST(t.memory_limit_bytes AS BIGINT) AS memory_limit_bytes,
  CAST(t.gpu_allocatable AS BIGINT) AS gpu_allocatable,
  CAST(t.gpu_request AS BIGINT) AS gpu_request
FROM (SELECT n.cluster_id, n.name, n.status, n.pool, n.zone, n.instance_type, n.ready * (1 - n.unschedulable) AS schedulable,
    coalesce(p.pods, 0) AS pods, coalesce(n.cpu_allocatable_millis, 0) AS cpu_allocatable_millis, coalesce(n.memory_allocatable_bytes, 0) AS memory_allocatable_bytes, coalesce(n.gpu_allocatable, 0) AS gpu_allocatable, coalesce(n.pods_allocatable, 0) AS pods_allocatable,
    coalesce(p.cpu_request_millis, 0) AS cpu_request_millis, coalesce(p.memory_request_bytes, 0) AS memory_request_bytes, coalesce(p.cpu_limit_millis, 0) AS cpu_limit_millis, coalesce(p.memory_limit_bytes, 0) AS memory_limit_bytes, coalesce(p.gpu_request, 0) AS gpu_request,
    n.ready * (1 - n.unschedulable) * greatest(coalesce(n.cpu_allocatable_millis, 0) - coalesce(p.cpu_request_millis, 0), 0) AS cpu_free_millis,
    n.ready * (1 - n.unschedulable) * greatest(coalesce(n.memory_allocatable_bytes, 0) - coalesce(p.memory_request_bytes, 0), 0) AS memory_free_bytes
  FROM kt_nodes n
  LEFT JOIN (SELECT cluster_id, node, sum(n) AS pods, sum(cpu_request_millis) AS cpu_request_millis, sum(memory_request_bytes) AS memory_request_bytes, sum(cpu_limit_millis) AS cpu_limit_millis, sum(memory_limit_bytes) AS memory_limit_bytes, sum(gpu_request) AS gpu_request
    FROM kt_pods_by_node p WHERE coalesce(phase, '') NOT IN ('Succeeded', 'Failed') GROUP BY 1, 2) p ON p.cluster_id = n.cluster_id AND p.node = n.name) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW node_capacity IS 'What each node can hold, against what its pods request';
COMMENT ON COLUMN node_capacity.cluster IS 'The cluster''s name';
COMMENT ON COLUMN node_capacity.node IS 'The node''s name';
COMMENT ON COLUMN node_capacity.status IS '`running`, `warning` or `unschedulable`';
COMMENT ON COLUMN node_capacity.pool IS 'Its node pool';
COMMENT ON COLUMN node_capacity.zone IS 'Its zone';
COMMENT ON COLUMN node_capacity.instance_type IS 'Its machine type';
COMMENT ON COLUMN node_capacity.pods IS 'The pods that are scheduled there, and have not finished';
COMMENT ON COLUMN node_capacity.pods_allocatable IS 'How many pods fit';
COMMENT ON COLUMN node_capacity.cpu_allocatable_millis IS 'The CPU that pods may request';
COMMENT ON COLUMN node_capacity.cpu_request_millis IS 'The CPU that they do request';
COMMENT ON COLUMN node_capacity.cpu_percent IS 'Requested CPU as a share of allocatable';
COMMENT ON COLUMN node_capacity.cpu_free_millis IS 'Unrequested CPU on nodes that are ready and not cordoned';
COMMENT ON COLUMN node_capacity.cpu_limit_millis IS 'The sum of CPU limits';
COMMENT ON COLUMN node_capacity.memory_allocatable_bytes IS 'The memory that pods may request';
COMMENT ON COLUMN node_capacity.memory_request_bytes IS 'The memory that they do request';
COMMENT ON COLUMN node_capacity.memory_percent IS 'Requested memory as a share of allocatable';
COMMENT ON COLUMN node_capacity.memory_free_bytes IS 'Unrequested memory on nodes that are ready and not cordoned';
COMMENT ON COLUMN node_capacity.memory_limit_bytes IS 'The sum of memory limits';
COMMENT ON COLUMN node_capacity.gpu_allocatable IS 'The GPUs that pods may request';
COMMENT ON COLUMN node_capacity.gpu_request IS 'The GPUs that they do request';

CREATE VIEW quota_usage AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.quota AS TEXT) COLLATE "C" AS quota,
  CAST(t.key AS TEXT) COLLATE "C" AS resource,
  trim_scale(t.hard * 0.001) AS hard,
  trim_scale(t.used * 0.001) AS used,
  trim_scale((CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) * 0.001) AS left,
  CASE WHEN t.hard = 0 AND t.used > 0 THEN 100 ELSE round(1000.0 * t.used / NULLIF(t.hard, 0)) / 10 END AS percent,
  CAST(t.scopes AS TEXT) COLLATE "C" AS scopes,
  trim_scale(t.reported_used * 0.001) AS reported_used
FROM (WITH pod_groups AS (SELECT cluster_id, namespace, coalesce(quota_scopes, 0) AS scopes, CAST(json_build_array(coalesce(priority_class, '')) AS TEXT) AS classes, quota_extras,
    coalesce(phase, '') NOT IN ('Succeeded', 'Failed') AND (quota_ends_at IS NULL OR quota_ends_at >= (SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT))) AS is_active, sum(n) AS n,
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
    UNION ALL SELECT cluster_id, namespace, 'pods', extra.value ->> 0, scopes, classes, n * CAST(extra.value ->> 1 AS BIGINT), n * CAST(extra.value ->> 2 AS BIGINT) FROM pod_groups CROSS JOIN jsonb_array_elements(CAST(quota_extras AS jsonb)) AS extra(value) WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'count/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.nodeports', 0, NULL, node_ports, 0 FROM service_groups WHERE node_ports > 0
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.loadbalancers', 0, NULL, n, 0 FROM service_groups WHERE type = 'LoadBalancer'
    UNION ALL SELECT cluster_id, namespace, resource, 'count/' || resource, 0, NULL, n, 0 FROM (SELECT cluster_id, namespace, n, resource FROM kt_totals WHERE resource IN (SELECT counts FROM kt_quota_limits) AND resource NOT IN ('pods', 'persistentvolumeclaims')) t)
  SELECT q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.scopes, CAST(q.hard AS NUMERIC) AS hard,
    CAST(max(q.reported_used) AS NUMERIC) AS reported_used,
    CASE WHEN ((q.counts, q.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0) OR (q.counts, q.cluster_id, q.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0)) THEN CAST(coalesce(sum(m.units), 0) AS NUMERIC) * 1000 + coalesce(sum(m.thousandths), 0) END AS used
  FROM (SELECT * FROM kt_quota_limits q OFFSET 0) q LEFT JOIN measures m
    ON m.cluster_id = q.cluster_id AND m.namespace = q.namespace AND m.measure = q.measure
    AND (m.scopes & q.required_scopes) = q.required_scopes AND (m.scopes & q.excluded_scopes) = 0
    AND (q.class_tests IS NULL OR NOT EXISTS (SELECT 1 FROM jsonb_array_elements(CAST(q.class_tests AS jsonb)) AS test(value) WHERE NOT EXISTS (
      SELECT 1 FROM json_array_elements_text(CAST(coalesce(m.classes, '[""]') AS json)) AS class(value) WHERE (strpos(test.value ->> 1, ',' || class.value || ',') > 0) = (test.value ->> 0 = 'in'))))
  GROUP BY q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.counts, q.scopes, q.hard) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW quota_usage IS 'Each key of each quota''s `spec.hard`, with its usage, in cores, bytes or counts';
COMMENT ON COLUMN quota_usage.cluster IS 'The cluster''s name';
COMMENT ON COLUMN quota_usage.namespace IS 'The quota''s namespace';
COMMENT ON COLUMN quota_usage.quota IS 'The quota''s name';
COMMENT ON COLUMN quota_usage.resource IS 'The key, as the quota spells it';
COMMENT ON COLUMN quota_usage.hard IS 'The limit';
COMMENT ON COLUMN quota_usage.used IS 'What the stored objects use; null if their kind is not synced';
COMMENT ON COLUMN quota_usage.left IS 'The limit less that, and at least 0; SQL needs this name in double quotes';
COMMENT ON COLUMN quota_usage.percent IS 'Usage as a share of the limit';
COMMENT ON COLUMN quota_usage.scopes IS 'The quota''s scopes and scope selector';
COMMENT ON COLUMN quota_usage.reported_used IS 'The cluster''s own figure; null with `at`';

CREATE VIEW quota_headroom AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.measure AS TEXT) COLLATE "C" AS resource,
  CAST(t.quota AS TEXT) COLLATE "C" AS quota,
  trim_scale(t.hard * 0.001) AS hard,
  trim_scale(t.used * 0.001) AS used,
  trim_scale((CASE WHEN t.used > t.hard THEN 0 ELSE t.hard - t.used END) * 0.001) AS left,
  CASE WHEN t.hard = 0 AND t.used > 0 THEN 100 ELSE round(1000.0 * t.used / NULLIF(t.hard, 0)) / 10 END AS percent,
  CAST(t.scopes AS TEXT) COLLATE "C" AS scopes,
  t.highest_percent
FROM (SELECT t.*, row_number() OVER w AS place, max(CASE WHEN t.hard = 0 AND t.used > 0 THEN 100 ELSE round(1000.0 * t.used / NULLIF(t.hard, 0)) / 10 END) OVER w AS highest_percent
  FROM (WITH pod_groups AS (SELECT cluster_id, namespace, coalesce(quota_scopes, 0) AS scopes, CAST(json_build_array(coalesce(priority_class, '')) AS TEXT) AS classes, quota_extras,
    coalesce(phase, '') NOT IN ('Succeeded', 'Failed') AND (quota_ends_at IS NULL OR quota_ends_at >= (SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT))) AS is_active, sum(n) AS n,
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
    UNION ALL SELECT cluster_id, namespace, 'pods', extra.value ->> 0, scopes, classes, n * CAST(extra.value ->> 1 AS BIGINT), n * CAST(extra.value ->> 2 AS BIGINT) FROM pod_groups CROSS JOIN jsonb_array_elements(CAST(quota_extras AS jsonb)) AS extra(value) WHERE is_active
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'count/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', 'requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/persistentvolumeclaims', 0, attributes_classes, n, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'persistentvolumeclaims', storage_class || '.storageclass.storage.k8s.io/requests.storage', 0, attributes_classes, request_bytes, 0 FROM claim_groups WHERE storage_class IS NOT NULL
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.nodeports', 0, NULL, node_ports, 0 FROM service_groups WHERE node_ports > 0
    UNION ALL SELECT cluster_id, namespace, 'services', 'services.loadbalancers', 0, NULL, n, 0 FROM service_groups WHERE type = 'LoadBalancer'
    UNION ALL SELECT cluster_id, namespace, resource, 'count/' || resource, 0, NULL, n, 0 FROM (SELECT cluster_id, namespace, n, resource FROM kt_totals WHERE resource IN (SELECT counts FROM kt_quota_limits) AND resource NOT IN ('pods', 'persistentvolumeclaims')) t)
  SELECT q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.scopes, CAST(q.hard AS NUMERIC) AS hard,
    CAST(max(q.reported_used) AS NUMERIC) AS reported_used,
    CASE WHEN ((q.counts, q.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0) OR (q.counts, q.cluster_id, q.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0)) THEN CAST(coalesce(sum(m.units), 0) AS NUMERIC) * 1000 + coalesce(sum(m.thousandths), 0) END AS used
  FROM (SELECT * FROM kt_quota_limits q OFFSET 0) q LEFT JOIN measures m
    ON m.cluster_id = q.cluster_id AND m.namespace = q.namespace AND m.measure = q.measure
    AND (m.scopes & q.required_scopes) = q.required_scopes AND (m.scopes & q.excluded_scopes) = 0
    AND (q.class_tests IS NULL OR NOT EXISTS (SELECT 1 FROM jsonb_array_elements(CAST(q.class_tests AS jsonb)) AS test(value) WHERE NOT EXISTS (
      SELECT 1 FROM json_array_elements_text(CAST(coalesce(m.classes, '[""]') AS json)) AS class(value) WHERE (strpos(test.value ->> 1, ',' || class.value || ',') > 0) = (test.value ->> 0 = 'in'))))
  GROUP BY q.cluster_id, q.namespace, q.quota, q.key, q.measure, q.counts, q.scopes, q.hard) t
  WINDOW w AS (PARTITION BY cluster_id, namespace, measure ORDER BY hard - used NULLS LAST, hard NULLS LAST, quota
    ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)) t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.place = 1;
COMMENT ON VIEW quota_headroom IS 'For each namespace and resource, the quota that has least left, in cores, bytes or counts';
COMMENT ON COLUMN quota_headroom.cluster IS 'The cluster''s name';
COMMENT ON COLUMN quota_headroom.namespace IS 'The namespace';
COMMENT ON COLUMN quota_headroom.resource IS 'The key in its full form, such as `requests.cpu` for `cpu`';
COMMENT ON COLUMN quota_headroom.quota IS 'The quota that has least left';
COMMENT ON COLUMN quota_headroom.hard IS 'The limit';
COMMENT ON COLUMN quota_headroom.used IS 'What the stored objects use; null if their kind is not synced';
COMMENT ON COLUMN quota_headroom.left IS 'The limit less that, and at least 0; SQL needs this name in double quotes';
COMMENT ON COLUMN quota_headroom.percent IS 'Usage as a share of the limit';
COMMENT ON COLUMN quota_headroom.scopes IS 'The quota''s scopes and scope selector';
COMMENT ON COLUMN quota_headroom.highest_percent IS 'The highest `percent` of any quota on the resource';

CREATE VIEW images AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.image AS TEXT) COLLATE "C" AS image,
  CAST(t.containers AS BIGINT) AS containers,
  CAST(t.workloads AS BIGINT) AS workloads,
  CAST(t.namespaces AS BIGINT) AS namespaces,
  CAST(t.registry AS TEXT) COLLATE "C" AS registry,
  CAST(t.repository AS TEXT) COLLATE "C" AS repository,
  CAST(t.tag AS TEXT) COLLATE "C" AS tag
FROM (SELECT cluster_id, image, max(image_registry) AS registry, max(image_repository) AS repository,
    max(image_tag) AS tag, count(DISTINCT namespace) AS namespaces, sum(n) AS containers, sum(workloads) AS workloads
  FROM (SELECT cluster_id, namespace, image, image_registry, image_repository, image_tag, n, 0 AS workloads
    FROM kt_containers_by_image t
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_deployments w CROSS JOIN json_array_elements_text(CAST(w.images AS json)) AS e(value)
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_statefulsets w CROSS JOIN json_array_elements_text(CAST(w.images AS json)) AS e(value)
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_daemonsets w CROSS JOIN json_array_elements_text(CAST(w.images AS json)) AS e(value)
    UNION ALL SELECT cluster_id, namespace, e.value, NULL, NULL, NULL, 0, 1 FROM kt_cronjobs w CROSS JOIN json_array_elements_text(CAST(w.images AS json)) AS e(value)) t
  WHERE image IS NOT NULL GROUP BY 1, 2) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW images IS 'Each image that a pod has, or that a workload would start';
COMMENT ON COLUMN images.cluster IS 'The cluster''s name';
COMMENT ON COLUMN images.image IS 'The image, as pods spell it';
COMMENT ON COLUMN images.containers IS 'How many containers of stored pods have it';
COMMENT ON COLUMN images.workloads IS 'How many deployments, stateful sets, daemon sets and cron jobs name it';
COMMENT ON COLUMN images.namespaces IS 'How many namespaces those are in';
COMMENT ON COLUMN images.registry IS 'Its registry; null, like the next two, if no pod has it';
COMMENT ON COLUMN images.repository IS 'Its repository';
COMMENT ON COLUMN images.tag IS 'Its tag';

CREATE VIEW image_runs AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.image AS TEXT) COLLATE "C" AS image,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.workload_kind AS TEXT) COLLATE "C" AS workload_kind,
  CAST(t.workload_name AS TEXT) COLLATE "C" AS workload_name,
  to_timestamp(CAST(greatest(t.first_at, c.horizon_at) AS BIGINT) / 1000.0::float8) AS first_seen_at,
  to_timestamp(CAST(CASE WHEN t.containers = 0 THEN t.last_at END AS BIGINT) / 1000.0::float8) AS last_seen_at,
  CAST(t.containers AS BIGINT) AS containers,
  CAST(t.past_containers AS BIGINT) AS past_containers
FROM (SELECT cluster_id, namespace, image, NULL AS workload_kind, NULL AS workload_name,
    min(since_at) AS first_at, max(until_at) AS last_at, sum(n) AS containers, count(until_at) AS past_containers
  FROM (SELECT namespace, image, cluster_id, since_at, until_at, 0 AS n FROM (SELECT * FROM kt_containers_past t WHERE TRUE) t
    UNION ALL SELECT namespace, image, cluster_id, NULL, NULL, n FROM kt_containers_by_image t
    UNION ALL SELECT t.*, NULL, 0 FROM (SELECT DISTINCT namespace, image, cluster_id, since_at FROM kt_containers t) t) t
  WHERE image IS NOT NULL GROUP BY namespace, image, cluster_id) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW image_runs IS 'When each image ran in each namespace and, given `image`, in each workload';
COMMENT ON COLUMN image_runs.cluster IS 'The cluster''s name';
COMMENT ON COLUMN image_runs.image IS 'The image, as pods spell it';
COMMENT ON COLUMN image_runs.namespace IS 'The namespace';
COMMENT ON COLUMN image_runs.workload_kind IS 'The kind of the pods'' top owner; null without the parameter `image`';
COMMENT ON COLUMN image_runs.workload_name IS 'Its name';
COMMENT ON COLUMN image_runs.first_seen_at IS 'When a pod was first seen with it, as far as history goes';
COMMENT ON COLUMN image_runs.last_seen_at IS 'When the last such pod went; null if one is left';
COMMENT ON COLUMN image_runs.containers IS 'How many containers have it';
COMMENT ON COLUMN image_runs.past_containers IS 'How many had it before they were deleted or changed';

CREATE VIEW crash_loops AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.name AS TEXT) COLLATE "C" AS pod,
  CAST(CASE WHEN t.last_termination_reason = 'OOMKilled' THEN 'oom_killed' WHEN t.status IN ('CrashLoopBackOff', 'Init:CrashLoopBackOff') THEN 'crash_loop' ELSE 'restarting' END AS TEXT) COLLATE "C" AS problem,
  CAST(t.status AS TEXT) COLLATE "C" AS status,
  CAST(t.restarts AS BIGINT) AS restarts,
  CAST(t.last_termination_reason AS TEXT) COLLATE "C" AS last_termination_reason,
  to_timestamp(CAST(t.last_terminated_at AS BIGINT) / 1000.0::float8) AS last_terminated_at,
  CAST(t.memory_limit_bytes AS BIGINT) AS memory_limit_bytes,
  CAST(t.workload_kind AS TEXT) COLLATE "C" AS workload_kind,
  CAST(t.workload_name AS TEXT) COLLATE "C" AS workload_name,
  CAST(t.node AS TEXT) COLLATE "C" AS node
FROM kt_pods t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.status IN ('CrashLoopBackOff', 'Init:CrashLoopBackOff') OR t.last_terminated_at >= ((SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)) + -3600000) AND (t.last_termination_reason = 'OOMKilled' OR t.restarts >= 3);
COMMENT ON VIEW crash_loops IS 'Pods that are in a crash loop, ran out of memory, or keep restarting';
COMMENT ON COLUMN crash_loops.cluster IS 'The cluster''s name';
COMMENT ON COLUMN crash_loops.namespace IS 'The pod''s namespace';
COMMENT ON COLUMN crash_loops.pod IS 'The pod''s name';
COMMENT ON COLUMN crash_loops.problem IS '`oom_killed`, else `crash_loop`, else `restarting`';
COMMENT ON COLUMN crash_loops.status IS 'The STATUS that kubectl shows';
COMMENT ON COLUMN crash_loops.restarts IS 'The RESTARTS that kubectl shows';
COMMENT ON COLUMN crash_loops.last_termination_reason IS 'Why a container last ended';
COMMENT ON COLUMN crash_loops.last_terminated_at IS 'When that was';
COMMENT ON COLUMN crash_loops.memory_limit_bytes IS 'The pod''s memory limit';
COMMENT ON COLUMN crash_loops.workload_kind IS 'The kind of its top owner';
COMMENT ON COLUMN crash_loops.workload_name IS 'The name of its top owner';
COMMENT ON COLUMN crash_loops.node IS 'Its node';

CREATE VIEW pending_pods AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.name AS TEXT) COLLATE "C" AS pod,
  CAST(coalesce(t.pending_reason, t.status) AS TEXT) COLLATE "C" AS reason,
  to_timestamp(CAST(t.created_at AS BIGINT) / 1000.0::float8) AS created_at,
  CAST(((SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)) - t.created_at) / 1000 AS BIGINT) AS waiting_seconds,
  CAST(t.cpu_request_millis AS BIGINT) AS cpu_request_millis,
  CAST(t.memory_request_bytes AS BIGINT) AS memory_request_bytes,
  CAST(t.gpu_request AS BIGINT) AS gpu_request,
  CAST(t.priority_class AS TEXT) COLLATE "C" AS priority_class,
  CAST(t.workload_kind AS TEXT) COLLATE "C" AS workload_kind,
  CAST(t.workload_name AS TEXT) COLLATE "C" AS workload_name,
  CAST(t.node AS TEXT) COLLATE "C" AS node
FROM kt_pods t
  JOIN kt_clusters c ON c.id = t.cluster_id 
WHERE t.phase = 'Pending';
COMMENT ON VIEW pending_pods IS 'Pods that have not started, and why';
COMMENT ON COLUMN pending_pods.cluster IS 'The cluster''s name';
COMMENT ON COLUMN pending_pods.namespace IS 'The pod''s namespace';
COMMENT ON COLUMN pending_pods.pod IS 'The pod''s name';
COMMENT ON COLUMN pending_pods.reason IS 'Why it is not scheduled, or else its status';
COMMENT ON COLUMN pending_pods.created_at IS 'When it was created';
COMMENT ON COLUMN pending_pods.waiting_seconds IS 'How long ago that was';
COMMENT ON COLUMN pending_pods.cpu_request_millis IS 'Its CPU request';
COMMENT ON COLUMN pending_pods.memory_request_bytes IS 'Its memory request';
COMMENT ON COLUMN pending_pods.gpu_request IS 'Its GPU request';
COMMENT ON COLUMN pending_pods.priority_class IS 'Its priority class';
COMMENT ON COLUMN pending_pods.workload_kind IS 'The kind of its top owner';
COMMENT ON COLUMN pending_pods.workload_name IS 'The name of its top owner';
COMMENT ON COLUMN pending_pods.node IS 'Its node';

CREATE VIEW stuck_rollouts AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.kind AS TEXT) COLLATE "C" AS kind,
  CAST(t.name AS TEXT) COLLATE "C" AS name,
  CAST(coalesce(t.verdict, t.shortfall) AS TEXT) COLLATE "C" AS reason,
  CAST(t.desired AS BIGINT) AS desired,
  CAST(t.up_to_date AS BIGINT) AS up_to_date,
  CAST(t.available AS BIGINT) AS available,
  to_timestamp(CAST(t.changed_at AS BIGINT) / 1000.0::float8) AS changed_at,
  CAST(CAST(t.images AS TEXT) COLLATE "C" AS jsonb) AS images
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
WHERE t.verdict IS NOT NULL OR t.shortfall IS NOT NULL AND t.changed_at < ((SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)) + -600000);
COMMENT ON VIEW stuck_rollouts IS 'Workloads that are short of pods, and have stopped making progress';
COMMENT ON COLUMN stuck_rollouts.cluster IS 'The cluster''s name';
COMMENT ON COLUMN stuck_rollouts.namespace IS 'The workload''s namespace';
COMMENT ON COLUMN stuck_rollouts.kind IS 'Deployment, StatefulSet or DaemonSet';
COMMENT ON COLUMN stuck_rollouts.name IS 'Its name';
COMMENT ON COLUMN stuck_rollouts.reason IS 'The controller''s reason, or else `NotObserved`, `Paused`, `Outdated` or `Unavailable`';
COMMENT ON COLUMN stuck_rollouts.desired IS 'How many pods it should have';
COMMENT ON COLUMN stuck_rollouts.up_to_date IS 'How many have the present template';
COMMENT ON COLUMN stuck_rollouts.available IS 'How many are available';
COMMENT ON COLUMN stuck_rollouts.changed_at IS 'When it last changed';
COMMENT ON COLUMN stuck_rollouts.images IS 'The images in its template';

CREATE VIEW unused_storage AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.kind AS TEXT) COLLATE "C" AS kind,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.name AS TEXT) COLLATE "C" AS name,
  CAST(t.reason AS TEXT) COLLATE "C" AS reason,
  CAST(t.size_bytes AS BIGINT) AS size_bytes,
  CAST(t.storage_class AS TEXT) COLLATE "C" AS storage_class,
  CAST(t.named_by AS TEXT) COLLATE "C" AS named_by,
  to_timestamp(CAST(t.created_at AS BIGINT) / 1000.0::float8) AS created_at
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
    ) u CROSS JOIN json_array_elements_text(CAST(u.claims AS json)) AS e(value) GROUP BY 1, 2, 3
  ) u ON u.cluster_id = v.cluster_id AND u.namespace = v.namespace AND u.claim = v.name
  WHERE v.status = 'bound' AND coalesce(u.mounted, 0) = 0 AND (('pods', v.cluster_id, '') IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0) OR ('pods', v.cluster_id, v.namespace) IN (SELECT resource, cluster_id, namespace FROM kt_streams WHERE first_synced_at IS NOT NULL OR state = 'missing' OFFSET 0))
  UNION ALL SELECT cluster_id, 'PersistentVolume', claim_namespace, name, status, capacity_bytes, storage_class, NULL, created_at
  FROM kt_persistentvolumes v WHERE status IN ('available', 'released', 'failed')) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW unused_storage IS 'Bound claims that no unfinished pod mounts, and volumes that no claim holds';
COMMENT ON COLUMN unused_storage.cluster IS 'The cluster''s name';
COMMENT ON COLUMN unused_storage.kind IS 'PersistentVolumeClaim or PersistentVolume';
COMMENT ON COLUMN unused_storage.namespace IS 'The claim''s namespace, or that of the volume''s last claim';
COMMENT ON COLUMN unused_storage.name IS 'Its name';
COMMENT ON COLUMN unused_storage.reason IS '`unmounted` for a claim; `available`, `released` or `failed` for a volume';
COMMENT ON COLUMN unused_storage.size_bytes IS 'Its size';
COMMENT ON COLUMN unused_storage.storage_class IS 'Its class';
COMMENT ON COLUMN unused_storage.named_by IS 'A workload whose pod template names the claim, and so may need it again';
COMMENT ON COLUMN unused_storage.created_at IS 'When it was created';

CREATE VIEW missing_resources AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.workload_kind AS TEXT) COLLATE "C" AS workload_kind,
  CAST(t.workload_name AS TEXT) COLLATE "C" AS workload_name,
  CAST(t.pods AS BIGINT) AS pods,
  CAST(t.no_cpu_request AS BIGINT) AS no_cpu_request,
  CAST(t.no_memory_request AS BIGINT) AS no_memory_request,
  CAST(t.no_cpu_limit AS BIGINT) AS no_cpu_limit,
  CAST(t.no_memory_limit AS BIGINT) AS no_memory_limit
FROM (SELECT cluster_id, namespace, coalesce(workload_kind, 'Pod') AS workload_kind,
    coalesce(workload_name, name) AS workload_name, count(*) AS pods,
    sum(unset_resources & 1) AS no_cpu_request, sum((unset_resources >> 1) & 1) AS no_memory_request,
    sum((unset_resources >> 2) & 1) AS no_cpu_limit, sum((unset_resources >> 3) & 1) AS no_memory_limit
  FROM kt_pods t WHERE unset_resources IS NOT NULL AND coalesce(phase, '') NOT IN ('Succeeded', 'Failed') GROUP BY 4, 2, 3, 1) t
  JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW missing_resources IS 'Workloads whose pods have a container that lacks a request or a limit';
COMMENT ON COLUMN missing_resources.cluster IS 'The cluster''s name';
COMMENT ON COLUMN missing_resources.namespace IS 'The workload''s namespace';
COMMENT ON COLUMN missing_resources.workload_kind IS 'The kind of the pods'' top owner; `Pod` for one that has none';
COMMENT ON COLUMN missing_resources.workload_name IS 'Its name';
COMMENT ON COLUMN missing_resources.pods IS 'How many of its unfinished pods lack any of the four';
COMMENT ON COLUMN missing_resources.no_cpu_request IS 'How many lack a CPU request';
COMMENT ON COLUMN missing_resources.no_memory_request IS 'How many lack a memory request';
COMMENT ON COLUMN missing_resources.no_cpu_limit IS 'How many lack a CPU limit';
COMMENT ON COLUMN missing_resources.no_memory_limit IS 'How many lack a memory limit';

CREATE VIEW upgrade_readiness AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.severity AS TEXT) COLLATE "C" AS severity,
  CAST(t.finding AS TEXT) COLLATE "C" AS finding,
  CAST(t.kind AS TEXT) COLLATE "C" AS kind,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.name AS TEXT) COLLATE "C" AS name,
  CAST(t.detail AS TEXT) COLLATE "C" AS detail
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
COMMENT ON VIEW upgrade_readiness IS 'What would hold up an upgrade, or make draining a node an outage';
COMMENT ON COLUMN upgrade_readiness.cluster IS 'The cluster''s name';
COMMENT ON COLUMN upgrade_readiness.severity IS '`blocker` or `warning`';
COMMENT ON COLUMN upgrade_readiness.finding IS '`kubelet_too_old`, `budget_blocks_drain`, `kubelet_behind`, `node_not_ready`, `pod_without_owner` or `single_replica`';
COMMENT ON COLUMN upgrade_readiness.kind IS 'The kind of the object';
COMMENT ON COLUMN upgrade_readiness.namespace IS 'Its namespace; null for a node';
COMMENT ON COLUMN upgrade_readiness.name IS 'Its name';
COMMENT ON COLUMN upgrade_readiness.detail IS 'A kubelet''s version, a budget''s healthy pods, or a pod''s node';

CREATE VIEW chargeback AS SELECT
  CAST(c.name AS TEXT) COLLATE "C" AS cluster,
  CAST(t.namespace AS TEXT) COLLATE "C" AS namespace,
  CAST(t.value AS TEXT) COLLATE "C" AS value,
  round((CAST(t.pod_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS pod_hours,
  round((CAST(t.cpu_total AS DOUBLE PRECISION) / 3600000000) * 1e6 + 1e-6) / 1e6 AS core_hours,
  round((CAST(t.memory_total AS DOUBLE PRECISION) / 3865470566400000) * 1e6 + 1e-6) / 1e6 AS gib_hours,
  round((CAST(t.gpu_total AS DOUBLE PRECISION) / 3600000) * 1e6 + 1e-6) / 1e6 AS gpu_hours,
  CAST(NULL AS DOUBLE PRECISION) AS cost,
  t.observed AS observed_percent,
  CAST(t.estimated AS BIGINT) <> 0 AS estimated
FROM (WITH b AS MATERIALIZED (SELECT c.id AS cluster_id, p.from_at, p.to_at, least(p.to_at, greatest(c.observed_at, coalesce((SELECT max(s.synced_at) FROM kt_streams s WHERE s.resource = 'pods' AND s.cluster_id = c.id), 0))) AS end_at,
      CASE WHEN p.from_at >= c.horizon_at THEN p.from_at ELSE least((c.horizon_at + 86400000 - 1) / 86400000 * 86400000, coalesce(c.sealed_at, 0)) END AS seam_at
    FROM kt_clusters c CROSS JOIN (SELECT ((SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)) + -2592000000) AS from_at, least(((SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT)) + 0), (SELECT CAST(extract(epoch FROM statement_timestamp()) * 1000 AS BIGINT))) AS to_at) p),
  u AS MATERIALIZED (SELECT cluster_id, namespace, labels, annotations, 0 AS estimated, observed_millis, pod_total, cpu_total, memory_total, gpu_total FROM (SELECT p.*, coalesce((SELECT CAST(max(greatest(o.synced - coalesce(o.missed, 0), 0)) AS BIGINT) FROM (SELECT greatest(least(s.synced_at, p.to_at) - greatest(s.first_synced_at, p.from_at), 0) AS synced, (SELECT sum(greatest(least(g.to_at, p.to_at) - greatest(g.from_at, p.from_at), 0)) FROM kt_gaps g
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
  FROM (SELECT t.cluster_id, greatest(s.from_at, coalesce(n.from_at, s.from_at)) AS from_at, least(s.to_at, coalesce(n.to_at, s.to_at)) AS to_at, t.namespace, n.labels, n.annotations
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
    CASE WHEN greatest(least(least(b.to_at, b.seam_at), p.to_at) - greatest(b.from_at, p.from_at), 0) < p.to_at - p.from_at THEN 1 ELSE 0 END,
    observed_millis * (CAST(greatest(least(least(b.to_at, b.seam_at), p.to_at) - greatest(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    pod_total * (CAST(greatest(least(least(b.to_at, b.seam_at), p.to_at) - greatest(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    cpu_total * (CAST(greatest(least(least(b.to_at, b.seam_at), p.to_at) - greatest(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    memory_total * (CAST(greatest(least(least(b.to_at, b.seam_at), p.to_at) - greatest(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at)),
    gpu_total * (CAST(greatest(least(least(b.to_at, b.seam_at), p.to_at) - greatest(b.from_at, p.from_at), 0) AS DOUBLE PRECISION) / (p.to_at - p.from_at))
  FROM b CROSS JOIN kt_sealed_usage p WHERE p.cluster_id = b.cluster_id AND p.from_at > b.from_at - 86400000
    AND p.from_at < b.seam_at AND greatest(least(least(b.to_at, b.seam_at), p.to_at) - greatest(b.from_at, p.from_at), 0) > 0)
  SELECT t.cluster_id, t.namespace, CAST(NULL AS TEXT) AS value, sum(t.pod_total) AS pod_total, sum(t.cpu_total) AS cpu_total, sum(t.memory_total) AS memory_total, sum(t.gpu_total) AS gpu_total, max(t.estimated) AS estimated, min(o.observed) AS observed
  FROM u t JOIN (SELECT b.cluster_id, round(1000.0 * CAST(sum(u.observed_millis) AS NUMERIC) / NULLIF(b.to_at - b.from_at, 0)) / 10 AS observed
    FROM b JOIN u ON u.cluster_id = b.cluster_id AND u.namespace = '' GROUP BY b.cluster_id, b.from_at, b.to_at) o
    ON o.cluster_id = t.cluster_id
  WHERE t.namespace <> '' AND t.pod_total > 0 AND TRUE GROUP BY 1, 2, 3) t
  LEFT JOIN kt_clusters c ON c.id = t.cluster_id;
COMMENT ON VIEW chargeback IS 'Core-, GiB- and GPU-hours that scheduled pods requested over a period';
COMMENT ON COLUMN chargeback.cluster IS 'The cluster''s name; null when split by a label or annotation';
COMMENT ON COLUMN chargeback.namespace IS 'The namespace''s name, when split by namespace';
COMMENT ON COLUMN chargeback.value IS 'The value that the namespace''s label or annotation had at the time, or the cluster''s label has';
COMMENT ON COLUMN chargeback.pod_hours IS 'How long pods were scheduled and not finished';
COMMENT ON COLUMN chargeback.core_hours IS 'Their CPU requests in cores, times hours';
COMMENT ON COLUMN chargeback.gib_hours IS 'Their memory requests in GiB, times hours';
COMMENT ON COLUMN chargeback.gpu_hours IS 'Their GPU requests, times hours';
COMMENT ON COLUMN chargeback.cost IS 'Hours times rates; null if no rate is given';
COMMENT ON COLUMN chargeback.observed_percent IS 'How much of the period the least watched cluster was watched';
COMMENT ON COLUMN chargeback.estimated IS 'Whether the period cuts through a sealed day, which is then shared out evenly';
