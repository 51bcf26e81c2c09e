{{- if .Values.rbac.create }}
{{- /* These names are shared by all namespaces. */}}
{{- $prefix := printf "%s:%s" (include "kubetables.name" .) .Release.Namespace }}
{{- $worker := dict "root" . "command" (include "kubetables.worker" .) }}
{{- $server := dict "root" . "command" (include "kubetables.server" .) }}
{{- $rules := .Files.Get "rules.yaml" | fromYaml }}
{{- $namespaces := .Values.config.namespaces | default list | uniq }}

{{- $kinds := $rules.kinds }}
{{- if .Values.rbac.readSecrets }}
  {{- $kinds = concat $kinds $rules.secrets }}
{{- end }}
{{- range .Values.rbac.extraKinds }}
  {{- $kinds = append $kinds (merge (dict "verbs" (list "list" "watch")) .) }}
{{- end }}
{{- $read := merge (dict "name" (print $prefix ":read") "rules" $kinds) $worker }}
{{- include "kubetables.role" $read }}
{{- range $namespaces | default (list "") }}
  {{- include "kubetables.binding" (merge (dict "namespace" .) $read) }}
{{- end }}

{{- $survey := $rules.survey }}
{{- with $namespaces }}
  {{- $survey = append $survey (dict "apiGroups" (list "") "resources" (list "namespaces") "resourceNames" . "verbs" (list "list" "watch")) }}
{{- end }}
{{- with merge (dict "name" (print $prefix ":survey") "rules" $survey) $worker }}
  {{- include "kubetables.role" . }}
  {{- include "kubetables.binding" . }}
{{- end }}

{{- if .Values.rbac.namespaceSetup }}
  {{- include "kubetables.binding" (merge (dict "name" (print $prefix ":namespace-setup") "role" "kubetables-namespace-setup") $worker) }}
{{- end }}

{{- $role := .Values.rbac.applicationWrites.clusterRole }}
{{- range .Values.rbac.applicationWrites.namespaces }}
  {{- /* A binding's role cannot change, so its name must. */}}
  {{- include "kubetables.binding" (merge (dict "name" (print $prefix ":write:" $role) "role" $role "namespace" .) $server) }}
{{- end }}
{{- end }}
