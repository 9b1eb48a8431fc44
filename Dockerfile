FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir /src \
    && useradd --uid 10001 --create-home skyref \
    && install --directory --owner skyref --mode 700 /data

USER skyref
WORKDIR /data
VOLUME /data
ENV SKYREF_DATABASE=/data/skyref.db

# The exec form, so that `docker stop` signals the bot itself and it finishes the commands in hand.
CMD ["skyref", "run"]
