# .ci/check-image runs the npm, COPY --from and HEALTHCHECK lines of this file without Docker.
ARG NODE_VERSION=24

# The full image has the compiler that better-sqlite3 needs if it finds no prebuilt binary.
FROM node:${NODE_VERSION}-bookworm AS build
WORKDIR /app
COPY . .
# This also builds, through the prepare script.
RUN npm ci --no-audit --no-fund
RUN npm prune --omit=dev --no-audit --no-fund

FROM node:${NODE_VERSION}-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json package.json
COPY --from=build /app/manifest.yml manifest.yml
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data && ln -s /app/dist/cli/main.js /usr/local/bin/buzzbingo

USER node
VOLUME /data
ENV NODE_ENV=production DATABASE_URL=sqlite:/data/buzzbingo.db HEALTH_PORT=3001
EXPOSE 3000
HEALTHCHECK --start-period=30s CMD node -e "fetch('http://127.0.0.1:$HEALTH_PORT/livez').then(({ ok }) => process.exit(ok ? 0 : 1))"
CMD ["buzzbingo", "start"]
