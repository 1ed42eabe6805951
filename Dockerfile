FROM python:3.13-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY rules_engine /src/rules_engine
RUN pip install --no-cache-dir /src \
    && rm -r /src \
    && useradd --system --uid 10001 monster \
    && install -d -o monster /data

USER monster
WORKDIR /data
VOLUME /data
ENV PYTHONUNBUFFERED=1
# Docker reserves the status 2, which a wrong setting gives.
HEALTHCHECK --interval=1m --timeout=20s --start-period=2m CMD little-big-monster status || exit 1
ENTRYPOINT ["little-big-monster"]
