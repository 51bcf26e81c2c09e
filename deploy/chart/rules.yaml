# Drafted from the kinds by `UPDATE_GENERATED=1 cargo test --test generated`.
kinds:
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
secrets:
  - apiGroups: [""]
    verbs: [list, watch]
    resources:
      - secrets
survey:
  # The cluster's identity.
  - apiGroups: [""]
    verbs: [get]
    resources: [namespaces]
    resourceNames: [kube-system]
  # Printer columns, and whether a kind is gone for good.
  - apiGroups: [apiextensions.k8s.io]
    verbs: [get, list, watch]
    resources: [customresourcedefinitions]
