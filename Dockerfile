FROM python:3.14-slim AS build
COPY . /source
RUN python -m venv /opt/nutgraf \
    && /opt/nutgraf/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.14-slim
RUN useradd --system --uid 1000 nutgraf && install -d -o nutgraf -m 700 /data
COPY --from=build /opt/nutgraf /opt/nutgraf
ENV PATH=/opt/nutgraf/bin:$PATH NUTGRAF_DATA_DIR=/data NUTGRAF_HOST=0.0.0.0 NUTGRAF_PORT=8000
USER nutgraf
WORKDIR /data
VOLUME /data
EXPOSE 8000
CMD ["nutgraf", "serve"]
