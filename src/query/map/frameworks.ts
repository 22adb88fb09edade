/** The frameworks that a project's working code is built on, whether or not Sextant has rules for them. */

import { compareText } from "../../base/collections.ts";
import { outsideImports } from "../../store/overview.ts";
import type { Survey } from "./survey.ts";

/** By language, and then by title: the modules that are imported from it. A module's parts count too. */
const IMPORTED: Record<string, Record<string, string>> = {
  python: {
    Django: "django",
    "Django REST framework": "rest_framework",
    Flask: "flask",
    FastAPI: "fastapi",
    Starlette: "starlette",
    aiohttp: "aiohttp.web",
    Tornado: "tornado",
    Celery: "celery",
    SQLAlchemy: "sqlalchemy flask_sqlalchemy sqlmodel",
    Pydantic: "pydantic",
    Click: "click",
    Typer: "typer",
    PyTorch: "torch",
    TensorFlow: "tensorflow",
    Qt: "PyQt5 PyQt6 PySide6",
  },
  "javascript typescript vue svelte astro": {
    React: "react",
    "React Native": "react-native",
    "Next.js": "next",
    Vue: "vue",
    Angular: "@angular/core",
    Solid: "solid-js",
    Express: "express",
    Fastify: "fastify",
    Koa: "koa",
    Hono: "hono",
    NestJS: "@nestjs/common",
    "Socket.IO": "socket.io",
    tRPC: "@trpc/server",
    Electron: "electron",
    Redux: "redux @reduxjs/toolkit",
    Pinia: "pinia",
    Vuex: "vuex",
    Zustand: "zustand",
    "TanStack Query": "@tanstack/react-query @tanstack/vue-query",
    Drizzle: "drizzle-orm",
    TypeORM: "typeorm",
    Sequelize: "sequelize",
    Mongoose: "mongoose",
    Knex: "knex",
  },
  go: {
    Gin: "github.com/gin-gonic/gin",
    Echo: "github.com/labstack/echo",
    chi: "github.com/go-chi/chi",
    Fiber: "github.com/gofiber/fiber",
    "gorilla/mux": "github.com/gorilla/mux",
    gRPC: "google.golang.org/grpc",
    Connect: "connectrpc.com/connect",
    Cobra: "github.com/spf13/cobra",
    GORM: "gorm.io/gorm",
  },
  rust: {
    Tokio: "tokio",
    axum: "axum",
    "Actix Web": "actix_web",
    Rocket: "rocket",
    Tauri: "tauri",
    clap: "clap",
    Diesel: "diesel",
    SQLx: "sqlx",
  },
  "java kotlin scala groovy": {
    Spring: "org.springframework",
    Quarkus: "io.quarkus",
    Micronaut: "io.micronaut",
    "JAX-RS": "javax.ws.rs jakarta.ws.rs",
    JPA: "javax.persistence jakarta.persistence",
    MyBatis: "org.apache.ibatis",
    Ktor: "io.ktor.server",
    Android: "android",
    Compose: "androidx.compose",
    Play: "play.api.mvc",
    Scalatra: "org.scalatra",
    Akka: "akka",
    Pekko: "org.apache.pekko",
  },
  csharp: {
    "ASP.NET Core": "Microsoft.AspNetCore",
    "Entity Framework": "Microsoft.EntityFrameworkCore",
    MediatR: "MediatR",
    MAUI: "Microsoft.Maui",
    Avalonia: "Avalonia",
    Unity: "UnityEngine",
  },
  php: { Laravel: "Illuminate", Symfony: "Symfony\\Bundle", Doctrine: "Doctrine\\ORM" },
  ruby: { Sinatra: "sinatra", Sidekiq: "sidekiq" },
  elixir: { Phoenix: "Phoenix", Ecto: "Ecto", Oban: "Oban" },
  "swift objc": { SwiftUI: "SwiftUI", UIKit: "UIKit", AppKit: "AppKit Cocoa", Vapor: "Vapor" },
  dart: { Flutter: "package:flutter" },
};

/** Those that code uses without importing them, by their files. */
const PLACED: Record<string, RegExp> = {
  Rails: /(^|\/)(config\/application\.rb|app\/controllers\/.*_controller\.rb)$/,
  Nuxt: /(^|\/)nuxt\.config\.\w+$/,
  Vue: /\.vue$/,
  SvelteKit: /(^|\/)\+(page|layout)\.svelte$/,
  Svelte: /\.svelte$/,
  Astro: /\.astro$/,
  Blazor: /\.razor$/,
  Prisma: /\.prisma$/,
};

/** Those that the most files use come first. */
export function frameworksOf({ db, files }: Survey): string[] {
  const working = [...files.values()].filter(({ purpose }) => !purpose);
  const users = new Map<string, Set<number>>();
  const add = (title: string, id: number) => users.set(title, (users.get(title) ?? new Set<number>()).add(id));
  const languages = new Map(working.map(({ id, language }) => [id, language]));
  const known = new Map(
    Object.entries(IMPORTED).flatMap(([hosts, titles]) =>
      Object.entries(titles).flatMap(([title, names]) =>
        names.split(" ").map((name) => [name, { title, hosts: hosts.split(" ") }] as const),
      ),
    ),
  );
  for (const { module, files: ids } of outsideImports(db)) {
    for (const { index } of module.matchAll(/[./\\:]|$/g)) {
      const { title, hosts } = known.get(module.slice(0, index)) ?? {};
      if (title) for (const id of ids) if (hosts?.includes(languages.get(id) ?? "")) add(title, id);
    }
  }
  for (const [title, pattern] of Object.entries(PLACED)) {
    for (const { id, path } of working) if (pattern.test(path)) add(title, id);
  }
  return [...users].sort(([a, x], [b, y]) => y.size - x.size || compareText(a, b)).map(([title]) => title);
}
