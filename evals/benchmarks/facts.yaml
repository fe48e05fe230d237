# For each request, the fact that a senior engineer would look up first, and the lines that hold it; any one will do.
# Model-labelled with grep, before `probe` first ran on these repositories. Nothing is tuned on a `held_out` one.
- repository: gothinkster/node-express-realworld-example-app
  commit: 30b68e1e881462b2f4164ea09ab4c4f5699c7b0b
  ecosystem: npm, Express
  requests:
    - request: add rate limiting
      fact: there is none; middleware is registered in main.ts
      at: [src/main.ts:13-16]
    - request: make login tokens expire sooner
      fact: they last 60 days
      at: [src/app/routes/auth/token.utils.ts:3-6]
    - request: paginate comments
      fact: getCommentsByArticle returns them all
      at: [src/app/routes/article/article.service.ts:416-450]
    - request: add a location field to user profiles
      fact: a profile is the Prisma model User
      at: [src/prisma/schema.prisma:43-55]
- repository: fastapi/full-stack-fastapi-template
  commit: 68adb40d37425f6f8668ec7e5a054500d045e43e
  ecosystem: Python, FastAPI
  requests:
    - request: send a welcome email on signup
      fact: send_email and a new-account email exist
      at: [backend/app/utils.py:33-60, backend/app/utils.py:86-101]
    - request: add a due date to items
      fact: the Item models
      at: [backend/app/models.py:74-108]
    - request: allow a second frontend origin
      fact: CORS allows FRONTEND_HOST alone
      at: [backend/app/main.py:27-33]
    - request: switch password hashing to argon2
      fact: Argon2 is already the first hasher
      at: [backend/app/core/security.py:6-15]
- repository: miniflux/v2
  commit: 106cdd09e1557222303f3ed1376e1dadf0638621
  ecosystem: Go, net/http
  requests:
    - request: retry failed webhooks
      fact: the webhook client makes one attempt
      at: [internal/integration/webhook/webhook.go:28-145]
    - request: add a metric for feed refresh errors
      fact: the Prometheus metrics, one of them for refreshes
      at: [internal/metric/metric.go:24-79]
    - request: shorten the session lifetime
      fact: CLEANUP_REMOVE_SESSIONS_DAYS sets it
      at: [internal/config/options.go:152-156, internal/config/options.go:679-680, internal/ui/auth.go:50]
    - request: add an API endpoint to delete an entry
      fact: the entry routes under /v1, none of them a DELETE
      at: [internal/api/api.go:57-65]
- repository: spring-projects/spring-petclinic
  commit: edf4db28affcc4741c79850a3d95bc3f177b5ff9
  ecosystem: Maven and Gradle, Spring
  requests:
    - request: cache the owner lookup
      fact: caching is on, and each cache is created by name
      at: [src/main/java/org/springframework/samples/petclinic/system/CacheConfiguration.java:31-38]
    - request: add an email address to owners
      fact: the owners table is hand-written SQL, once for each database
      at:
        - src/main/resources/db/h2/schema.sql:36-43
        - src/main/resources/db/mysql/schema.sql:28-36
        - src/main/resources/db/postgres/schema.sql:26-33
    - request: make the page size configurable
      fact: it is a literal 5 in two controllers
      at:
        - src/main/java/org/springframework/samples/petclinic/owner/OwnerController.java:130-133
        - src/main/java/org/springframework/samples/petclinic/vet/VetController.java:63-66
    - request: upgrade Spring Boot
      fact: it is at 4.0.3
      at: [pom.xml:5-9, build.gradle:4]
- repository: dotnet-architecture/eShopOnWeb
  commit: 2414014bfa0f4d2021b5bc9061429a98d232f440
  ecosystem: .NET, ASP.NET
  requests:
    - request: add a health check for the database
      fact: two checks are registered in Program.cs
      at: [src/Web/Program.cs:86-89]
    - request: cache the catalog for longer
      fact: DefaultCacheDuration is 30 seconds
      at: [src/Web/Extensions/CacheHelpers.cs:7]
    - request: lock accounts after failed logins
      fact: the sign-in calls take a lockout flag
      at:
        - src/PublicApi/AuthEndpoints/AuthenticateEndpoint.cs:42-44
        - src/Web/Areas/Identity/Pages/Account/Login.cshtml.cs:75-78
    - request: email the customer when an order is placed
      fact: EmailSender exists and sends nothing
      at: [src/Infrastructure/Services/EmailSender.cs:8-14]
- repository: lobsters/lobsters
  commit: 57268d762e1c2c95b7a8e64ee8deb259cddd8cc0
  ecosystem: Bundler, Rails
  requests:
    - request: rate limit signups
      fact: the Rack::Attack throttles
      at: [config/initializers/rack_attack.rb:32-61]
    - request: require 2FA for moderators
      fact: users already have TOTP
      at: [app/models/user.rb:245-248, app/models/user.rb:441-445, app/models/user.rb:493-495]
    - request: add a nightly cleanup job
      fact: jobs are scheduled in recurring.yml
      at: [config/recurring.yml:1-81]
    - request: allow longer story titles
      fact: TITLE_MAX_LENGTH is 150
      at: [app/models/story.rb:221-224]
- repository: brocoders/nestjs-boilerplate
  commit: 9620f159eefe38f47747d02ab162852367c5472c
  ecosystem: npm, NestJS
  held_out: true
  requests:
    - request: allow bigger file uploads
      fact: maxFileSize is 5 MB
      at: [src/files/config/file.config.ts:46]
    - request: add GitHub login
      fact: each social login is a controller that calls validateSocialLogin
      at: [src/auth-google/auth-google.controller.ts:16-38, src/auth/auth.service.ts:99-102]
    - request: add a Korean translation
      fact: nestjs-i18n loads them, with English as the fallback
      at: [src/app.module.ts:62-68, src/config/app.config.ts:79]
    - request: add request logging
      fact: there is none; global interceptors are set in main.ts
      at: [src/main.ts:46-52]
- repository: miguelgrinberg/microblog
  commit: a975ef64864354867c88e0ed3a17ba7d17dca752
  ecosystem: Python, Flask
  held_out: true
  requests:
    - request: add rate limiting to the API
      fact: there is none; extensions and the /api blueprint are set up in create_app
      at: [app/__init__.py:31-59]
    - request: export posts as CSV
      fact: a background task already exports them
      at: [app/tasks.py:28-52]
    - request: show more posts per page
      fact: POSTS_PER_PAGE is 25
      at: [config.py:25]
    - request: make password reset links last an hour
      fact: they last 600 seconds
      at: [app/models.py:181-184]
- repository: BookStackApp/BookStack
  commit: 6f1c54d018f7d55301eb4c31055b04769f5924d7
  ecosystem: Composer, Laravel
  held_out: true
  requests:
    - request: raise the API rate limit
      fact: API_REQUESTS_PER_MIN sets it, 180 by default
      at: [.env.example.complete:391-392, app/Config/api.php:20-21, app/Http/Middleware/ThrottleApiRequests.php:12-14]
    - request: sign webhook requests
      fact: DispatchWebhookJob sends them
      at: [app/Activity/DispatchWebhookJob.php:18-66]
    - request: empty the recycle bin sooner
      fact: RECYCLE_BIN_LIFETIME is 30 days
      at: [.env.example.complete:313-318, app/Config/app.php:35, app/Entities/Tools/TrashCan.php:311-313]
    - request: require stronger passwords
      fact: the one rule is Password::min(8)
      at: [app/App/Providers/AuthServiceProvider.php:24-26]
- repository: gotify/server
  commit: d543a8aad22fcbebf25e76d201b4317882b5e148
  ecosystem: Go, Gin
  held_out: true
  requests:
    - request: allow CORS from another domain
      fact: it is a setting already
      at: [auth/cors.go:13-31, config/config.go:153, config/keys.go:22, gotify-server.env.example:135-141]
    - request: delete old messages automatically
      fact: messages can be deleted by id, application or user, but not by age
      at: [database/message.go:79-92]
    - request: support SVG application images
      fact: the allowed extensions are a fixed list
      at: [api/application.go:426-433, api/application.go:552-555]
    - request: change the websocket ping interval
      fact: PingPeriodSeconds is 45
      at: [config/config.go:29, config/config.go:100, config/config.go:150, config/keys.go:20, gotify-server.env.example:152-157]
