FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir "/src[postgres]" \
    && useradd --system scorekeeper \
    && install -d -m 700 -o scorekeeper /data
USER scorekeeper
ENV SCOREKEEPER_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
CMD ["scorekeeper", "serve", "--host", "0.0.0.0"]
