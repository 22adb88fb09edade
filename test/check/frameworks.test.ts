/** Breaks in what Python's frameworks find by name: settings, a path's parameters, migrations and templates. */
import { test } from "bun:test";
import { checkEdits } from "../support/breaks.ts";

test("a removed setting breaks its reads, unless Django or the reader has a default", () =>
  checkEdits({
    "site_/settings/base.py": `
      KEPT = 1
      ⟦TIN_SIZE = 1
      LID_SIZE = 2
      JAR_SIZE = 3
      TIME_ZONE = "UTC"
      BOX_SIZE = 4¦⟧`,
    "site_/settings/dev.py": "from .base import *\nJAR_SIZE = 5\n⟦KEPT = 2¦⟧",
    "site_/settings/boxes.py": "⟦¦BOX_SIZE = 4⟧",
    "shop/use.py": `
      from django.conf import settings
      def run():
          settings.TIN_SIZE «broken removed»
          if hasattr(settings, "LID_SIZE"): «doubt removed»
              settings.LID_SIZE «doubt removed»
          settings.JAR_SIZE «doubt removed»
          settings.TIME_ZONE «doubt removed»
          settings.BOX_SIZE
          settings.KEPT`,
  }));

test("a setting may move to any module that the settings import", () =>
  checkEdits({
    "site_/settings.py":
      "from .other import *\n⟦TIN_SIZE = 1\nLID_SIZE = 2¦from .tins import TIN_SIZE\nfrom .lids import *⟧",
    "site_/other.py": "OTHER = 1",
    "site_/tins.py": "⟦¦TIN_SIZE = 1⟧",
    "site_/lids.py": "⟦¦LID_SIZE = 2⟧",
    "shop/use.py": "from django.conf import settings\nsettings.TIN_SIZE\nsettings.LID_SIZE",
  }));

test("a Django view must take its path's parameters", () =>
  checkEdits({
    "urls.py": `
      from django.urls import include, path, re_path, reverse
      import views
      inner = [path("lid/", views.lid)] «broken arguments»
      urlpatterns = [
          path("a/<int:⟦tin_id¦pk⟧>/", views.tin, name="tin"), «broken arguments»
          path("b/<⟦tin_id¦pk⟧>/", include(inner)),
          re_path(r"^c/(?P<jar_id>\\d+)/$", views.Jar.as_view()), «broken arguments»
          path("d/<⟦box_id¦pk⟧>/", views.box), «doubt arguments»
          path("e/<⟦slug¦code⟧>/", views.Page.as_view()), «doubt arguments»
          path("f/<⟦old¦new⟧>/", views.both),
          ⟦¦path("g/", views.both, {"new": 1}),⟧
          ⟦¦re_path(r"^h/(\\d+)/$", views.both),⟧
      ]
      def link():
          reverse("tin", args=[1])
          reverse("tin", kwargs={"tin_id": 1}) «broken arguments»`,
    "templates/page.html": "{% url 'tin' tin_id=1 %} «broken arguments»",
    "views.py": `
      from django.contrib.auth.decorators import login_required
      from django.views import View, generic
      from other import loads_box
      @login_required
      def tin(request, tin_id): pass
      def lid(request, tin_id=None): pass
      class Jar(View):
          def get(self, request, ⟦jar_id¦pk⟧): pass
      @loads_box
      def box(request, box_id): pass
      class Page(generic.DetailView): pass
      def both(request, ⟦old¦new⟧): pass`,
  }));

test("so must Flask's, and FastAPI's may", () =>
  checkEdits({
    "shop.py": `
      from flask import Flask, url_for
      app = Flask(__name__)
      @app.route("/tins/<int:⟦tin_id¦pk⟧>") «broken arguments»
      def tin(tin_id): pass
      @app.get("/lids/<⟦old¦new⟧>")
      def lid(⟦old¦new⟧):
          url_for("lid", ⟦old¦new⟧=1)
          url_for("tin", tin_id=1) «broken arguments»`,
    "templates/page.html": "{{ url_for('tin', tin_id=first(tins)) }} «broken arguments»",
    "api.py": `
      from fastapi import FastAPI
      api = FastAPI()
      @api.get("/jars/{⟦jar_id¦pk⟧}") «doubt arguments»
      def jar(jar_id: int): pass
      @api.get("/boxes/{box_id}")
      def box(box_id: int⟦¦, query: str⟧): pass`,
  }));

const migration = (field: string): string =>
  `from django.db import migrations\nclass Migration(migrations.Migration):\n    ${field}`;

test("a migration needs those that it depends on, or one that replaces them", () =>
  checkEdits({
    "shop/migrations/0001_initial.py": `⟦${migration("dependencies = []")}¦⟧`,
    "shop/migrations/0002_lid.py": migration('dependencies = [("shop", "0001_initial")] «broken removed»'),
    "shop/migrations/0003_jar.py": migration('dependencies = [\n⟦("shop", "0001_initial"),¦⟧\n]'),
    "till/migrations/0001_initial.py": `⟦${migration("initial = True")}¦⟧`,
    "till/migrations/0001_squashed.py": `⟦¦${migration('replaces = [("till", "0001_initial")]')}⟧`,
    "till/migrations/0002_sum.py": migration('dependencies = [("till", "0001_initial"), ("auth", "0001_initial")]'),
  }));

test("a view needs the template that it falls back on", () =>
  checkEdits({
    "shop/templates/registration/login.html": "⟦{{ form }}¦⟧",
    "shop/templates/registration/logged_out.html": "⟦{{ bye }}¦⟧",
    "shop/templates/shop/tin_list.html": "⟦{{ object_list }}¦⟧",
    "shop/templates/signin.html": "⟦¦{{ form }} ⟧",
    "shop/models.py": "from django.db import models\nclass Tin(models.Model): pass",
    "shop/views.py": `
      from django.contrib.auth import views
      from django.views.generic import ListView
      from .models import Tin
      class Login(views.LoginView): pass «doubt removed»
      class Own(views.LoginView):
          template_name = "own.html"
      class Tins(ListView): «doubt removed»
          queryset = Tin.objects.all()
      class Renamed(views.LoginView):
          ⟦pass¦template_name = "signin.html"⟧
      out = views.LogoutView.as_view() «doubt removed»`,
  }));
