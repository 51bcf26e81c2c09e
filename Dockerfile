FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
# Cargo goes by the times of files, and COPY keeps old ones, so without `touch` the cache could give a stale binary.
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/src/target \
    touch src/lib.rs src/main.rs && cargo build --release --locked && cp target/release/kubetables /kubetables

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 65532 -g 65532 -m 700 /data
COPY --from=build /kubetables /usr/local/bin/kubetables
USER 65532:65532
# The default SQLite store is made here.
WORKDIR /data
EXPOSE 7070
ENTRYPOINT ["kubetables"]
CMD ["run", "--listen", "0.0.0.0:7070"]
