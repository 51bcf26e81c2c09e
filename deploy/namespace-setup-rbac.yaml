# The rights that namespace set-up needs; see docs/namespace-setup.md. Whoever holds them can act as an admin of any namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: kubetables-namespace-setup
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get, list, watch, patch]
  # For `roles`.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: [get, list, watch, create, patch, delete]
  # Kubernetes lets one grant rights that one lacks only with `escalate` and `bind`.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles]
    verbs: [escalate]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles]
    resourceNames: [admin, viewer]
    verbs: [bind]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterrolebindings]
    verbs: [get, list, watch]
  # For `secrets` and `rbd_secrets`.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get, list, watch, create, patch, delete]
  # For `rbd_secrets`.
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list, watch]
