FROM node:22-slim AS build
WORKDIR /game
COPY package*.json ./
COPY vendor vendor
RUN npm install
COPY . .
RUN npm run build && npm prune --omit=dev

FROM node:22-slim
WORKDIR /game
COPY --from=build /game/package.json ./
COPY --from=build /game/node_modules node_modules
COPY --from=build /game/dist dist
RUN mkdir data && chown node data
VOLUME /game/data
ENV HOST=0.0.0.0 PORT=3000
USER node
EXPOSE 3000
CMD ["node", "dist/server/main.js"]
