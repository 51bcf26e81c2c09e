# An account that can sync the cluster which this is applied to; see docs/deployment.md.
# Drafted from the kinds by `UPDATE_GENERATED=1 cargo test --test generated`.
apiVersion: v1
kind: ServiceAccount
metadata: {name: kubetables-reader, namespace: kubetables}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: kubetables-reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: kubetables-reader}
subjects:
  - {kind: ServiceAccount, name: kubetables-reader, namespace: kubetables}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: kubetables-reader}
rules:
  - apiGroups: [""]
    verbs: [list, watch]
    resources:
      - configmaps
      - events
      - limitranges
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - resourcequotas
      - serviceaccounts
      - services
  - apiGroups: ["apps"]
    verbs: [list, watch]
    resources:
      - daemonsets
      - deployments
      - replicasets
      - statefulsets
  - apiGroups: ["apps.kubeedge.io"]
    verbs: [list, watch]
    resources:
      - edgeapplications
      - nodegroups
  - apiGroups: ["autoscaling"]
    verbs: [list, watch]
    resources:
      - horizontalpodautoscalers
  - apiGroups: ["batch"]
    verbs: [list, watch]
    resources:
      - cronjobs
      - jobs
  - apiGroups: ["cluster.open-cluster-management.io"]
    verbs: [list, watch]
    resources:
      - managedclusters
      - placementdecisions
      - placements
  - apiGroups: ["networking.k8s.io"]
    verbs: [list, watch]
    resources:
      - ingresses
  - apiGroups: ["policy"]
    verbs: [list, watch]
    resources:
      - poddisruptionbudgets
  - apiGroups: ["rbac.authorization.k8s.io"]
    verbs: [list, watch]
    resources:
      - clusterrolebindings
      - clusterroles
      - rolebindings
      - roles
  - apiGroups: ["storage.k8s.io"]
    verbs: [list, watch]
    resources:
      - storageclasses
  - apiGroups: ["work.open-cluster-management.io"]
    verbs: [list, watch]
    resources:
      - manifestworks
  # The cluster's identity.
  - apiGroups: [""]
    verbs: [get]
    resources: [namespaces]
    resourceNames: [kube-system]
  # Printer columns, and whether a kind is gone for good.
  - apiGroups: [apiextensions.k8s.io]
    verbs: [get, list, watch]
    resources: [customresourcedefinitions]
---
# Nothing binds this role, since whoever can list Secrets can read their values.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: kubetables-secrets-reader}
rules:
  - apiGroups: [""]
    verbs: [list, watch]
    resources:
      - secrets
