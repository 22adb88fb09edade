import { test } from "bun:test";
import { checkEdits } from "../support/breaks.ts";

const APP = { "config/application.rb": "class App < Rails::Application; end" };

test("a tag breaks when its pack or its asset goes", () =>
  checkEdits({
    ...APP,
    "app/javascript/draw.js": "⟦draw();¦⟧",
    "app/javascript/packs/form.js": "⟦form();¦⟧",
    "app/javascript/packs/form.scss": "@charset 'utf-8';",
    "app/assets/stylesheets/admin/print.scss": "⟦@charset 'utf-8';¦⟧",
    "app/views/tins/show.html.erb": `
      <%= javascript_pack_tag 'rollbar', 'draw', defer: true %> «broken removed»
      <%= append_javascript_pack_tag("form") %> «broken removed»
      <%= stylesheet_pack_tag 'form' %>
      <%= stylesheet_link_tag "admin/print", media: "print" %> «broken removed»
      ⟦¦<%= javascript_include_tag "of_a_gem" %>⟧`,
  }));

test("a partial that a helper renders by a given name breaks the calls that give it", () =>
  checkEdits({
    ...APP,
    "app/helpers/icons_helper.rb": `
      module IconsHelper
        def icon(name, size: 1)
          render partial: "icons/#{name}", locals: { size: } «doubt mention»
        end
      end`,
    "app/views/icons/_save.html.erb": "⟦<svg><%= size %></svg>¦⟧",
    "app/views/icons/_open.html.erb": "<b><%= size %></b>",
    "app/views/tins/show.html.erb": `
      <%= icon('save', size: 2) %> «broken removed»
      <%= icon('open') %> <%= link_to "save", "icons/#{1}" %>`,
  }));

test("a translation may break its uses when the default locale loses it", async () => {
  const view = (mark) => `<%= t('login') %> ${mark}\n<%= t(".title") %> ${mark}\n<%= t('kept') %>`;
  const keys = "⟦\n  login: A\n  tins:\n    show:\n      title: B¦⟧\n  kept: C";
  await checkEdits({
    ...APP,
    "config/locales/en.yml": `en:${keys}`,
    "config/locales/de.yml": "de:\n  login: A",
    "app/views/tins/show.html.erb": view("«doubt mention»"),
    "app/models/tin.rb": "I18n.t(:title, scope: %i[tins show]) «doubt mention»",
  });
  await checkEdits({
    ...APP,
    "config/locales/en.yml": `en:${keys.replace(/[⟦¦⟧]/g, "")}`,
    "config/locales/de.yml": `de:${keys}`,
    "app/views/tins/show.html.erb": view(""),
  });
});

test("so may one of thousands, and one of another framework's", async () => {
  const many = Array.from({ length: 900 }, (_, at) => `  key${at}: A\n`).join("");
  await checkEdits({
    "config/locales/all.yml": `en:\n${many}⟦  sign_in: A\n¦⟧de:\n  sign_in: A`,
    "app/login.rb": "t('sign_in') «doubt mention»\nsign_in(user)\npermit(:sign_in)",
    "web/locales/en.json": '{ "menu": { ⟦"save": "A", ¦⟧"open": "B" }⟦, "Add a tin.": "C"¦⟧ }',
    "web/menu.js": "$t('menu.save'); «doubt mention»\n$t('Add a tin.'); «doubt mention»\n$t('menu.open'); $t('save');",
    "lang/en/auth.php": "<?php\nreturn [\n⟦'failed' => 'A',¦⟧\n'ok' => 'B',\n];",
    "app/login.php": "<?php\n__('auth.failed'); «doubt mention»",
  });
});
