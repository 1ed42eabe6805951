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
ENTRYPOINT ["little-big-monster"]
