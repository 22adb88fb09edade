/** The rules for names that only texts use. Only `check` and `rename` load them. */
import { offers as prisma } from "../../grammars/prisma/offers.ts";
import { offers as vue } from "../../grammars/vue/offers.ts";
import type { Offer, OfferRule } from "../facts/offers.ts";
import { offers as angular } from "../frameworks/angular/offers.ts";
import { offers as flask } from "../frameworks/flask/offers.ts";
import { offers as laravel } from "../frameworks/laravel/offers.ts";
import { offers as nestjs } from "../frameworks/nestjs/offers.ts";

export function offersOf(file: Parameters<OfferRule>[0]): Offer[] {
  return [angular, flask, laravel, nestjs, prisma, vue].flatMap((rule) => rule(file));
}
