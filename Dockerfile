FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --uid 10001 --create-home skyref \
    && install --directory --owner skyref --mode 700 /data

USER skyref
WORKDIR /data
VOLUME /data
ENV SKYREF_DATABASE=/data/skyref.db

# The touch table is off until SKYREF_WEB_URL is set. A container's own loopback cannot be reached from outside it, so
# it listens on every address here: publish the port to the host's loopback, with -p 127.0.0.1:8080:8080.
ENV SKYREF_WEB_LISTEN=0.0.0.0:8080
EXPOSE 8080

# The exec form, so that `docker stop` signals the bot itself and it finishes the commands in hand.
CMD ["skyref", "run"]
