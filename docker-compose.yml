# Postgres and the worker. The kubeconfig must stand alone, and name an address that a container can reach:
#
#   kubectl config view --minify --flatten > ~/.kube/kubetables
#   export KUBECONFIG=~/.kube/kubetables KUBETABLES_USER=$(id -u)
#   export KUBETABLES_TOKEN=$(openssl rand -hex 24) POSTGRES_PASSWORD=$(openssl rand -hex 24)
#   docker compose up --build
#
# Keep the password: Postgres takes it only when it first creates its volume.
services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kubetables
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a password of letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kubetables]
      interval: 2s
      retries: 30

  kubetables:
    build: .
    restart: unless-stopped
    command: [run, --listen, "0.0.0.0:7070"]
    # A kubeconfig is usually readable by its owner alone.
    user: ${KUBETABLES_USER:-1000}
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    working_dir: /
    environment:
      HOME: /tmp
      KUBECONFIG: /kubeconfig
      KUBETABLES_DB: postgres://kubetables:${POSTGRES_PASSWORD}@postgres/kubetables
      KUBETABLES_TOKEN: ${KUBETABLES_TOKEN:?set it to the token that callers must send}
    volumes:
      - type: bind
        source: ${KUBECONFIG:-~/.kube/config}
        target: /kubeconfig
        read_only: true
    ports:
      - 127.0.0.1:7070:7070
    depends_on:
      postgres:
        condition: service_healthy

volumes:
  postgres:
