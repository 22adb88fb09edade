/**
 * Descriptions in other words than the source's, for the first ten functions that each project draws to be found.
 * They are model-labelled: written from each function's documentation, before any search was tried with them.
 *
 * @module
 */
export const REWORDED: Record<string, string> = {
  // Flask
  "logging.py#create_logger": "set up logging for the application, adding a default handler when there is none",
  "debughelpers.py#attach_enctype_error_multidict":
    "explain that an upload is missing because the form was not sent as multipart",
  "sansio/scaffold.py#Scaffold.before_request": "decorator for a hook that fires ahead of every incoming request",
  "sansio/blueprints.py#Blueprint.before_app_request":
    "let a blueprint install a pre-request hook for the whole application",
  "app.py#Flask.open_instance_resource": "read a file stored in the instance directory",
  "app.py#Flask.test_cli_runner": "get a helper that invokes command line commands in tests",
  "app.py#Flask.create_jinja_environment": "build the template engine with its settings and globals",
  "sansio/app.py#App.shell_context_processor": "add a callback that supplies variables to the interactive shell",
  "cli.py#find_best_app": "guess which object in an imported module is the app to run",
  "sessions.py#SessionInterface.get_cookie_partitioned": "whether the session cookie gets the Partitioned attribute",
  // gin
  "context.go#bodyAllowedForStatus": "whether a response with this HTTP code may carry content",
  "binding/default_validator.go#defaultValidator.ValidateStruct":
    "run the validation rules on a bound object, going through pointers and slices",
  "render/redirect.go#Redirect.WriteContentType": "a redirection sets no MIME type header",
  "logger.go#LogFormatterParams.IsOutputColor": "should log lines be printed in colour",
  "render/text.go#String.Render": "send a formatted plain text response",
  "context.go#Context.ClientIP": "work out the visitor's address from trusted proxy headers",
  "context.go#Context.JSONP": "reply with JSON wrapped in a callback for cross-domain scripts",
  "tree.go#node.addChild": "insert into the routing tree so that the wildcard stays last",
  "context.go#Context.ProtoBuf": "answer a request with a protocol buffers message",
  "context.go#Context.ShouldBind":
    "decode the request in whatever format it has, returning the error instead of aborting",
  // query-core
  "timeoutManager.ts#systemSetTimeoutZero": "defer a callback with a native timer of no delay",
  "notifyManager.ts#createNotifyManager.batchCalls": "wrap a callback so that its invocations are scheduled together",
  "retryer.ts#isCancelledError": "tell whether a failure came from cancellation",
  "queryClient.ts#QueryClient.getQueryData": "read the cached value for a key without subscribing",
  "infiniteQueryBehavior.ts#hasNextPage": "are there more pages to load going forward",
  "utils.ts#replaceEqualDeep": "structural sharing: keep old references for the unchanged parts of new data",
  "thenable.ts#tryResolveSync": "take a promise's value at once if it has already settled",
  "notifyManager.ts#createNotifyManager.setNotifyFunction":
    "override how notifications are delivered, such as inside React's act",
  "query.ts#Query.fetch.addSignalProperty": "getter that records that the abort signal was used",
  "utils.ts#partialMatchKey": "whether one query key is a prefix or subset of another",
  // Miniflux
  "internal/reader/media/media.go#MediaItemElement.AllMediaPeerLinks":
    "collect the torrent links of a Media RSS item and of its groups",
  "internal/storage/entry_pagination_builder.go#entryPaginationBuilder.WithStarred":
    "restrict previous and next entry navigation to favourites",
  "internal/urllib/url.go#IsNonPublicIP": "whether an address belongs to an internal network",
  "internal/integration/integration.go#SendEntry":
    "forward a saved article to the external services that the user enabled",
  "internal/storage/entry_query_builder.go#EntryQueryBuilder.GetEntry":
    "fetch just one article from the database with the current filters",
  "internal/http/request/params.go#QueryIntParam": "read a number from the URL's query string, with a fallback",
  "internal/integration/matrixbot/matrixbot.go#PushEntries": "post new articles to a Matrix room",
  "client/model.go#SetOptionalField": "generic helper that takes the address of a literal for API updates",
  "client/client.go#Client.HealthcheckContext":
    "API client pings the server to see that it is alive, with cancellation",
  "internal/http/response/encoding.go#acceptEncodingParser.Parse":
    "choose a supported compression from the Accept-Encoding header",
};
