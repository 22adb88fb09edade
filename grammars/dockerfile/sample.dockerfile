# syntax=docker/dockerfile:1
ARG VERSION=22

# Compiles the shop.
FROM --platform=$BUILDPLATFORM node:${VERSION} \
    AS build
RUN <<'SCRIPT' python3
from ghost import phantom
SCRIPT
RUN echo "a <<b" && \
    # a comment inside an instruction
    npm run build

from nginx:alpine
COPY --from=build /app/dist /usr/share/nginx/html
