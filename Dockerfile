FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/lastword \
    && /opt/lastword/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home lastword && install -d -o lastword -m 700 /data
COPY --from=build /opt/lastword /opt/lastword
# The data folder is then /data/lastword, and a config.toml in /data is found.
ENV PATH=/opt/lastword/bin:$PATH XDG_DATA_HOME=/data PYTHONUNBUFFERED=1
USER lastword
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=120s CMD ["lastword", "health"]
ENTRYPOINT ["lastword"]
CMD ["run"]
