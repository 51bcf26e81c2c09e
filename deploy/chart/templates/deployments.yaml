{{- $values := .Values }}
{{- range $command := include "kubetables.commands" . | splitList " " }}
{{- $name := include "kubetables.nameOf" (list $ $command) }}
{{- $reviews := and (ne $command "sync") (eq $values.auth "kubernetes") }}
{{- /* A server gets no credentials unless it has a use for them. */}}
{{- $reachesClusters := or (ne $command "serve") $reviews (dig "applications" "writes" false $values.config) }}
{{- $kubeconfig := and $reachesClusters $values.kubeconfig.secretName }}
{{- $scheme := ternary "HTTP" "HTTPS" (empty $values.tls.secretName) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "kubetables.labels" $ | nindent 4 }}
spec:
  {{- if eq $command "run" }}
  # A SQLite file takes one writer.
  replicas: 1
  strategy: {type: Recreate}
  {{- else }}
  replicas: {{ get $values.postgres (print $command "Replicas") }}
  {{- end }}
  selector:
    matchLabels: {{- include "kubetables.selector" (list $ $command) | nindent 6 }}
  template:
    metadata:
      labels: {{- merge (include "kubetables.selector" (list $ $command) | fromYaml) $values.podLabels | toYaml | nindent 8 }}
      annotations: {{- merge (dict "checksum/config" (toToml $values.config | sha256sum)) $values.podAnnotations | toYaml | nindent 8 }}
    spec:
      serviceAccountName: {{ $name }}
      automountServiceAccountToken: {{ not (empty $reachesClusters) }}
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: kubetables
          image: {{ printf "%s:%s" $values.image.repository ($values.image.tag | default $.Chart.AppVersion) | quote }}
          imagePullPolicy: {{ $values.image.pullPolicy }}
          args:
            - {{ $command }}
            - --{{ if eq $command "sync" }}metrics-{{ end }}listen=0.0.0.0:7070
            - --config=/etc/kubetables/config/kubetables.toml
            - --log-format={{ $values.logFormat }}
            {{- if $kubeconfig }}
            - --kubeconfig=/etc/kubetables/kubeconfig/{{ $values.kubeconfig.key }}
            {{- if not $values.config.clusters }}
            - --all-contexts
            {{- end }}
            {{- end }}
            {{- if $values.tls.secretName }}
            - --tls-cert=/etc/kubetables/tls/tls.crt
            - --tls-key=/etc/kubetables/tls/tls.key
            {{- end }}
            {{- if $reviews }}
            - --auth=kubernetes
            {{- end }}
          env:
            # Helm and login plugins keep caches there.
            - {name: HOME, value: /tmp}
            - name: KUBETABLES_TOKEN
              valueFrom:
                secretKeyRef: {name: {{ quote $values.token.secretName }}, key: {{ quote $values.token.key }}}
            - name: KUBETABLES_DB
              {{- if eq $command "run" }}
              value: /data/kubetables.db
              {{- else }}
              valueFrom:
                secretKeyRef: {name: {{ quote $values.postgres.secretName }}, key: {{ quote $values.postgres.key }}}
              {{- end }}
            {{- if and (eq $command "serve") $values.postgres.sqlKey }}
            - name: KUBETABLES_SQL_DB
              valueFrom:
                secretKeyRef: {name: {{ quote $values.postgres.secretName }}, key: {{ quote $values.postgres.sqlKey }}}
            {{- end }}
            {{- with $values.extraEnv }}{{ toYaml . | nindent 12 }}{{ end }}
          ports:
            - {name: web, containerPort: 7070}
          startupProbe:
            httpGet: {path: /healthz, port: web, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: web, scheme: {{ $scheme }}}
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: web, scheme: {{ $scheme }}}
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{- toYaml $values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/kubetables/config, readOnly: true}
            - {name: tmp, mountPath: /tmp}
            {{- if eq $command "run" }}
            - {name: data, mountPath: /data}
            {{- end }}
            {{- if $kubeconfig }}
            - {name: kubeconfig, mountPath: /etc/kubetables/kubeconfig, readOnly: true}
            {{- end }}
            {{- if $values.tls.secretName }}
            - {name: tls, mountPath: /etc/kubetables/tls, readOnly: true}
            {{- end }}
            {{- with $values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: config
          configMap: {name: {{ include "kubetables.name" $ }}}
        - name: tmp
          emptyDir: {}
        {{- if eq $command "run" }}
        - name: data
          persistentVolumeClaim: {claimName: {{ $values.sqlite.existingClaim | default $name | quote }}}
        {{- end }}
        {{- if $kubeconfig }}
        - name: kubeconfig
          secret: {secretName: {{ quote $kubeconfig }}, defaultMode: 288} # 0440
        {{- end }}
        {{- with $values.tls.secretName }}
        - name: tls
          secret: {secretName: {{ quote . }}, defaultMode: 288} # 0440
        {{- end }}
        {{- with $values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- with $values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $key := list "nodeSelector" "tolerations" "affinity" }}
      {{- with get $values $key }}
      {{ $key }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
{{- end }}
