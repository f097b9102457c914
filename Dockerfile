FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]" \
    && useradd inkhorn && install -d -o inkhorn -m 700 /data
USER inkhorn
ENV INKHORN_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["inkhorn"]
CMD ["serve", "--host", "0.0.0.0"]
