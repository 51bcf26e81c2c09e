{{- define "kubetables.name" -}}
{{- ternary .Release.Name (printf "%s-kubetables" .Release.Name) (contains "kubetables" .Release.Name) | trunc 57 | trimSuffix "-" -}}
{{- end }}

{{/* Each command has a deployment and a service account, both of this name. Takes (list ROOT COMMAND). */}}
{{- define "kubetables.nameOf" -}}
{{- include "kubetables.name" (first .) }}{{ if ne (last .) "run" }}-{{ last . }}{{ end -}}
{{- end }}

{{/* The command that syncs, and the one that serves. */}}
{{- define "kubetables.worker" }}{{ if .Values.postgres.secretName }}sync{{ else }}run{{ end }}{{ end }}
{{- define "kubetables.server" }}{{ if .Values.postgres.secretName }}serve{{ else }}run{{ end }}{{ end }}

{{- define "kubetables.commands" -}}
{{- list (include "kubetables.worker" .) (include "kubetables.server" .) | uniq | join " " -}}
{{- end }}

{{/* Takes (list ROOT COMMAND). */}}
{{- define "kubetables.selector" -}}
app.kubernetes.io/name: kubetables
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "kubetables.labels" -}}
app.kubernetes.io/name: kubetables
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Takes root, name and rules. */}}
{{- define "kubetables.role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ .name | quote }}
  labels: {{- include "kubetables.labels" .root | nindent 4 }}
rules: {{- toYaml .rules | nindent 2 }}
{{- end }}

{{/* Takes root, name and command; role, if that has another name; and namespace, unless it holds in all. */}}
{{- define "kubetables.binding" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .namespace }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ .name | quote }}
  {{- with .namespace }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "kubetables.labels" .root | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ .role | default .name | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ include "kubetables.nameOf" (list .root .command) }}
    namespace: {{ .root.Release.Namespace | quote }}
{{- end }}
