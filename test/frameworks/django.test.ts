import { test } from "bun:test";
import { checkEdges, checkRoutes } from "../support/memory.ts";

const VIEWS = `
  from django.views import View
  def shelf(request): pass
  def tin(request): pass
  class Jar(View):
      def get(self, request): pass
      def post(self, request): pass
  jar = Jar.as_view()`;

test("patterns are included by module, by list and in steps", () =>
  checkRoutes(
    {
      "site_/urls.py": `
        from django.conf.urls.i18n import i18n_patterns
        from django.contrib.auth.decorators import login_required
        from django.urls import include, path, re_path
        from shop import urls, views
        inner = [path("<int:pk>/", views.tin)]
        inner += [path("jar/", login_required(views.Jar.as_view()))]
        unused = [path("never/", views.tin)]
        first = [path("a/", include("shop.urls")), path("b/", include(urls))]
        second = [path("tins/", include((inner, "tins"))), path("c/", include([path("d/", views.jar)]))]
        websocket_urlpatterns = [path("ws/", views.Jar.as_asgi())]
        urlpatterns = first + second
        urlpatterns.append(re_path(r"^old/(?P<year>[0-9]+)/$", views.shelf))
        urlpatterns += i18n_patterns(path("about/", views.shelf))`,
      "shop/urls.py": 'from django.urls import path\nfrom .views import shelf\nurlpatterns = (path("", shelf),)',
      "shop/views.py": VIEWS,
    },
    [
      "* /ws/ Jar",
      "* /a/ shelf",
      "* /b/ shelf",
      "* /tins/{pk}/ tin",
      "* /tins/jar/ Jar",
      "* /c/d/ Jar",
      "* /old/{year}/ shelf",
      "* /{language}/about/ shelf",
    ],
  ));

test("a view set has the routes of its mixins and actions, below nested routers too", () =>
  checkRoutes(
    {
      "urls.py": `
        from django.urls import include, path
        from rest_framework_nested import routers
        from api import Lids, Tins
        router = routers.SimpleRouter(trailing_slash=False)
        router.register("tins", Tins)
        lids = routers.NestedSimpleRouter(router, "tins", lookup="tin")
        lids.register("lids", Lids, basename="lid")
        urlpatterns = [path("v1/", include(lids.urls)), path("all", Tins.as_view({"get": "list"}))]
        urlpatterns += router.urls`,
      "api.py": `
        from rest_framework import mixins, viewsets
        from rest_framework.decorators import action
        class Base(mixins.ListModelMixin, viewsets.GenericViewSet):
            lookup_field = "code"
        class Tins(Base):
            def destroy(self, request): pass
            @action(detail=False, url_path="on-sale")
            def sale(self, request): pass
            @sale.mapping.post
            def start(self, request): pass
        class Lids(viewsets.ModelViewSet):
            http_method_names = ["put"]`,
    },
    [
      "GET /tins Tins",
      "DELETE /tins/{code} Tins",
      "GET /tins/on-sale Tins",
      "POST /tins/on-sale Tins",
      "PUT /v1/tins/{tin_pk}/lids/{pk}/ Lids",
      "GET /all Tins",
    ],
  ));

test("tests, redirects and templates ask for routes by path and by name", () =>
  checkEdges(
    {
      "urls.py": `
        from django.urls import include, path
        urlpatterns = [path("shop/", include("shop.urls"))]`,
      "shop/urls.py": `
        from django.urls import path
        from . import views
        app_name = "shop"
        urlpatterns = [path("tins/<int:pk>/", views.tin, name="tin"), path("jar/", views.jar, name="jar")]`,
      "shop/views.py": VIEWS,
      "shop/more.py": `
        import requests
        from django.shortcuts import redirect
        def go(request, github):
            requests.get(f"{github}/shop/jar/")  # => none
            requests.get("https://example.com/shop/jar/")  # => none
            redirect("tin")  # => none
            return redirect("shop:tin", 1)  # => tin`,
      "shop/templates/page.html": `<a href="{% url 'shop:tin' 1 %}"> {# => tin #}`,
      "shop/tests.py": `
        from django.test import RequestFactory, TestCase
        from django.urls import reverse
        class Tests(TestCase):
            def setUp(self):
                self.url = "/shop/tins/%d/" % self.pk
            def test_all(self, qs):
                r = self.client.get(self.url + qs)  # => tin
                self.client.post(reverse("shop:jar") + "?a=1")  # => Jar, Jar.post
                self.assertRedirects(r, "/shop/jar/")  # => Jar, Jar.get
                self.assertRedirects(r, "/shop/jar/", fetch_redirect_response=False)  # => none
                self.client.get("/shop/tins/1/?q=red and round")  # => tin
                RequestFactory().post("/shop/jar/")  # => none
                for end in ("tins/1", "jar"):
                    self.client.get(f"/shop/{end}/")  # => tin, Jar, Jar.get`,
    },
    "request",
  ));

const MODELS = {
  "settings.py": 'AUTH_USER_MODEL = "shop.Buyer"',
  "shop/models.py": `
    from django.conf import settings
    from django.contrib.auth.models import AbstractUser
    from django.db import models
    class Buyer(AbstractUser):
        def label(self): pass
    class Tins(models.QuerySet):
        def full(self):
            return self.filter(full=True)
    class Stamped(models.Model):
        objects = Tins.as_manager()
    class Tin(Stamped):
        shelf = models.ForeignKey("Shelf", related_name="tins")
        buyers = models.ManyToManyField(settings.AUTH_USER_MODEL)
        def label(self): pass
    class Shelves(models.Manager):
        def top(self):
            return super().get_queryset().first()
    class Shelf(models.Model):
        objects = Shelves()
        def label(self): pass
    class Lid(models.Model):
        tin = models.OneToOneField(to=Tin)
        def label(self): pass`,
};

test("managers, query sets and both ends of a relation give models", () =>
  checkEdges({
    ...MODELS,
    "shop/views.py": `
      from django import forms
      from django.contrib.auth import get_user_model
      from django.shortcuts import get_object_or_404
      from django.views.generic import DetailView
      from .models import Lid, Shelf, Tin
      def show(request):
          tin = get_object_or_404(Tin.objects.filter(a=1), pk=1)
          tin.label()  # => Tin.label
          request.user.label()  # => Buyer.label
          tin.shelf.label()  # => Shelf.label
          tin.lid.label()  # => Lid.label
          tin.buyers.all()[0].label()  # => Buyer.label
          tin.shelf.tins.order_by("a").full()  # => Tins.full
          Shelf.objects.top().label()  # => Shelves.top, Shelf.label
          lid, made = Lid.objects.get_or_create(tin=tin)
          lid.label()  # => Lid.label
          Lid.objects.values("a").first().label()  # => none
          for other in get_user_model().objects.get(pk=1).tin_set.all():
              other.label()  # => Tin.label
      class Page(DetailView):
          model = Lid
          def post(self):
              self.get_object().label()  # => Lid.label
      class Form(forms.ModelForm):
          class Meta:
              model = Shelf
          def clean(self):
              self.instance.label()  # => Shelf.label`,
  }));

test("a signal reaches only its own receivers, for their senders", () =>
  checkEdges({
    ...MODELS,
    "shop/signals.py": "from django.dispatch import Signal\nsold = Signal()",
    "other/signals.py": "from django.dispatch import Signal\nsold = Signal()",
    "shop/receivers.py": `
      from django.db.models.signals import post_save
      from django.dispatch import receiver
      from other import signals
      from .signals import sold as gone
      @receiver(gone)
      def restock(): pass
      def elsewhere(): pass
      signals.sold.connect(elsewhere)
      @receiver([post_save], sender="shop.Lid")
      def count(): pass`,
    "shop/sell.py": `
      from .models import Lid, Shelf
      from .signals import sold
      def sell(lid: Lid, shelf: Shelf, socket):
          sold.send(sender=Lid)  # => restock
          socket.send(lid)  # => none
          lid.save()  # => count
          Lid.objects.create()  # => count
          shelf.save()  # => none`,
  }));

test("hooks, middleware, commands, the admin and templates are used from where they are named", () =>
  checkEdges(
    {
      "settings.py": 'MIDDLEWARE = ["shop.timing.Timer", "django.middleware.Other"]  # => Timer, Timer.__call__',
      "shop/timing.py": "class Timer:\n    def __call__(self): pass\n    def other(self): pass",
      "shop/management/commands/restock.py": `
        from django.core.management.base import BaseCommand
        class Command(BaseCommand):
            def handle(self): pass`,
      "shop/templates/shop/tin.html": "{{ tin }}",
      "shop/admin.py": `
        from django import forms
        from django.contrib import admin
        from django.core.management import call_command
        from django.shortcuts import render
        from django.urls import reverse
        from library import Tin
        class TinAdmin(admin.ModelAdmin):  # => TinAdmin.weight
            list_display = ("name", "weight")
            def weight(self): pass
            def other(self): pass
        admin.site.register(Tin, TinAdmin)
        class Form(forms.Form):  # => Form.clean_name
            def clean_name(self): pass
        def view(request):
            call_command("restock")  # => Command, Command.handle
            reverse("admin:shop_tin_changelist")  # => TinAdmin
            render(request, "shop/tin.html")  # => tin`,
    },
    "use",
  ));

test("a model has the relations of all the models above it", () =>
  checkEdges({
    "shop/models.py": `
      from django.db import models
      class Box(models.Model): pass
      class Tin(Box): pass
      class Can(Tin): pass
      class Note(models.Model):
          box = models.ForeignKey(Box, related_name="notes")
          def read(self): pass
      def run(can: Can):
          can.notes.first().read()  # => Note.read`,
  }));

test("patterns that are wrapped by a later assignment are served once, and those of each branch", () =>
  checkRoutes(
    {
      "urls.py": `
        from django.conf import settings
        from django.urls import include, path
        from views import shelf, tin
        if settings.DEBUG:
            urlpatterns = [path("a/", tin, name="a")]
        else:
            urlpatterns = [path("b/", tin, name="b")]
        urlpatterns.append(path("c/", tin, name="c"))
        urlpatterns = [path("shop/", include((urlpatterns, "shop")))]
        urlpatterns += [path("login/", shelf, name="login")]
        if settings.BASE:
            urlpatterns = [path(settings.BASE, include(urlpatterns))]`,
      "views.py": VIEWS,
    },
    ["* /shop/a/ tin", "* /shop/b/ tin", "* /shop/c/ tin", "* /login/ shelf"],
  ));

test("a request by name reaches a view set's action, through a test's helper too", () =>
  checkEdges(
    {
      "urls.py": `
        from rest_framework import routers, viewsets
        from rest_framework.decorators import action
        class Tins(viewsets.ViewSet):
            def retrieve(self, request, pk): pass
            def destroy(self, request, pk): pass
            @action(methods=["post"], detail=True)
            def seal(self, request, pk): pass
        router = routers.SimpleRouter()
        router.register("tins", Tins, basename="tin")
        urlpatterns = router.urls`,
      "tests.py": `
        from django.test import TestCase
        from django.urls import reverse
        class Tests(TestCase):
            def delete(self, url):
                return self.client.delete(url)
            def test_all(self):
                reverse("tin-seal", args=[1])  # => Tins, Tins.seal
                self.delete(reverse("tin-detail", args=[1]))  # => Tins, Tins.destroy`,
    },
    "request",
  ));

test("settings are used however they are imported, read or overridden", () =>
  checkEdges(
    {
      "site_/settings.py": "DEBUG = True\nTIN_SIZE = 1",
      "shop/views/settings.py": "LID_SIZE = 1",
      "shop/test_tins.py": `
        import pytest
        from django import conf
        from django.conf import settings as chosen
        from django.test import override_settings
        def test_run(settings, other):
            chosen.TIN_SIZE  # => TIN_SIZE
            conf.settings.TIN_SIZE.real  # => TIN_SIZE
            chosen.DEBUG  # => DEBUG
            chosen.LID_SIZE  # => none
            settings.TIN_SIZE = 2  # => TIN_SIZE
            other.TIN_SIZE  # => none
            getattr(chosen, "DEBUG", False)  # => DEBUG
            override_settings(DEBUG=False)  # => DEBUG`,
    },
    "use",
  ));
