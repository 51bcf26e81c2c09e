{{- if not (or .Values.postgres.secretName .Values.sqlite.existingClaim) }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ include "kubetables.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels: {{- include "kubetables.labels" . | nindent 4 }}
  annotations:
    # A cluster cannot give its history again.
    helm.sh/resource-policy: keep
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.sqlite.storageClassName }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests:
      storage: {{ .Values.sqlite.size }}
{{- end }}
