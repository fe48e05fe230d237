"""Kinds of work that requests ask for, and what code, packages and settings call each."""

from typing import NamedTuple

from intent_router.text.words import terms

# How a request asks for it | what shows that it exists | what it is built on or beside.
# A hyphen joins the words of a phrase; an identifier (`deleted_at`) is matched as it is spelled.
# `middleware` in the last column also brings the application's own.
_TOPICS = """
rate-limit throttle brute-force | rate-limit throttle limiter slowapi ratelimit rack-attack | middleware redis
cache memoize | cache redis memcached memoize lru caffeine | ttl
auth authentication login signin logout | auth login jwt jsonwebtoken passport devise authenticate | session token
authorization permission role rbac admin access-control | permission authorize role admin superuser cancan pundit | auth
oauth sso oidc social-login saml | oauth oauth2 oidc openid saml omniauth socialite | auth login
2fa two-factor mfa totp | two-factor 2fa totp mfa otp webauthn | auth login
password | password bcrypt argon2 scrypt passlib pbkdf2 | hash
session cookie | session cookie | expire
expire expiry expiration lifetime ttl | expire expiry expiration ttl lifetime max-age |
cors cross-origin | cors allowed-origins allow-origin | middleware
csrf xsrf | csrf xsrf antiforgery | middleware
security-header csp helmet | helmet content-security-policy csp hsts | middleware
compress compression gzip | gzip compression brotli | middleware
log logger request-id correlation-id | logger logging winston pino morgan structlog loguru slog zap logrus zerolog \
slf4j logback serilog monolog | middleware
metrics monitoring prometheus observability | metrics prometheus micrometer statsd actuator opentelemetry | middleware
tracing telemetry opentelemetry | opentelemetry otel tracing jaeger zipkin | middleware
error-tracking error-reporting crash-report sentry | sentry bugsnag rollbar honeybadger |
error-handling error-handler error-response exception-handling error-page | error-handler exception-handler \
http-exception controller-advice exception-filter rescue-from | middleware
health healthcheck liveness readiness | health healthz healthcheck liveness readiness actuator |
pagination paginate paging page-size | paginate pagination pageable page-size per-page pagy kaminari | offset limit skip
validation validate | validate validator zod joi yup pydantic ajv |
retry backoff | retry backoff tenacity resilience4j polly | timeout
timeout | timeout deadline |
email mail newsletter | mailer smtp send-email send-mail nodemailer sendgrid mailgun postmark | mail
notification notify push | notification notify notifier | mailer webhook
webhook | webhook | signature
queue background-job background-task async-task | queue celery sidekiq bullmq hangfire dramatiq asynq | job redis
schedule cron periodic nightly daily weekly | cron schedule recurring periodic apscheduler quartz ticker | job
upload attachment avatar | upload multer multipart attachment active-storage carrierwave | storage s3
search full-text | search elasticsearch opensearch meilisearch algolia tsvector | filter
i18n translation translate localization internationalization locale language | i18n locale translation gettext l10n |
payment billing checkout subscription refund | payment stripe paypal billing braintree | invoice
websocket realtime real-time live-update | websocket socket-io signalr action-cable event-source |
feature-flag feature-toggle | feature-flag feature-toggle launchdarkly unleash flipper |
soft-delete undelete permanent permanently | soft-delete deleted_at deletedAt is_deleted isDeleted paranoia | delete
audit | audit paper-trail auditable | created_at
dark-mode dark-theme theme | theme dark-mode color-mode color-scheme |
openapi swagger api-doc api-documentation | openapi swagger springdoc swashbuckle redoc |
database db postgres postgresql mysql sqlite mongodb orm | database datasource postgres postgresql mysql sqlite \
mongoose prisma typeorm sequelize sqlalchemy gorm db-context | migration
graceful-shutdown shutdown | shutdown sigterm | listen
docker dockerize container containerize | dockerfile docker-compose |
csv | csv | export
pdf | pdf | export
encrypt encryption | encrypt cipher aes |
"""


class Topic(NamedTuple):
    signs: tuple[str, ...]
    related: tuple[str, ...]
    asked: str
    """The stems of the request that named it."""


def topics_of(stems: list[str]) -> list[Topic]:
    """The topics that a request names, in its own order."""
    request, found = f" {' '.join(stems)} ", []
    openings = tuple({stem[:3] for stem in stems})
    for row in _TOPICS.strip().split("\n"):
        asked, signs, related = (column.split() for column in row.split("|"))
        # Stemming the whole table would take longer than the rest of this.
        phrases = (" ".join(terms(phrase)) for phrase in asked if phrase.startswith(openings))
        if phrase := next((phrase for phrase in phrases if f" {phrase} " in request), ""):
            found.append(Topic(tuple(signs), tuple(related), phrase))
    return sorted(found, key=lambda topic: request.find(f" {topic.asked} "))
