FROM python:3.14-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd inkhorn && install -d -o inkhorn -m 700 /data
USER inkhorn
# The host's proxy arrives from Docker's bridge.
ENV INKHORN_DATA_DIR=/data FORWARDED_ALLOW_IPS=172.16.0.0/12
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["inkhorn"]
CMD ["serve", "--host", "0.0.0.0"]
