"""What code does through libraries, such as sending email: the words for it, and the calls."""

import re
from dataclasses import dataclass
from functools import cached_property

from codehop_queries.plans.phrasebook import Phrasebook, lemma

_RESULT = re.compile(r"\(\)|\[\]|\.(?:then|catch|finally)$")


@dataclass(frozen=True)
class Effect:
    """`doings` and `nouns` are phrases, as in `phrasebook`, and `name` is one of the first.

    `calls` lists external calls, in any case. `*` is any text and `{a|b}` either; the first word of
    each must be spelled out. The calls in `may` do it for some arguments only. `access` is what an
    edge to a model has where the code does it through that model. With `has_decorators`,
    a decorator of one of those names does it too.
    """

    name: str
    doings: str
    nouns: str
    calls: str
    may: str = ""
    access: tuple[str, ...] = ()
    has_decorators: bool = False

    @property
    def spellings(self) -> list[str]:
        """Text of which each of its calls holds one."""
        patterns = f"{self.calls} {self.may}".lower().split()
        return sorted({re.split(r"[*{]", each.lstrip("*"))[0] for each in patterns})

    def is_done_by(self, call: str) -> bool:
        return bool(self._patterns[0].fullmatch(_RESULT.sub("", call)))

    def may_be_done_by(self, call: str) -> bool:
        return bool(self._patterns[1].fullmatch(_RESULT.sub("", call)))

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        marks = str.maketrans({".": r"\.", "*": ".*", "{": "(?:", "}": ")", "$": r"\$", " ": "|"})
        return [re.compile(each.translate(marks), re.IGNORECASE) for each in (self.calls, self.may)]


_DATABASE = "database|db"
_SQL = "database/sql.*.{exec|query}* *sqlx*.{exec|query|get|select|namedexec}* *pgx*.{exec|query}*"
_RAW_SQL = (
    "sqlite3.*.execute* psycopg*.execute* pymysql*.execute* asyncpg*.{execute|fetch}* "
    "django.db.connection*.execute* java.sql.*.execute* pg.*query mysql*.{query|execute} "
    "*prisma*.$queryraw* knex*.raw rusqlite*.query*"
)
_READS = (
    "django.db.models.*.{get|filter|all|exclude|count|exists|first|last|values|values_list|"
    "aggregate|get_or_create} django.shortcuts.get_{object|list}_or_404 "
    "*sqlalchemy*.{query|scalars|scalar|get|filter|filter_by|first|all|get_or_404} "
    "sqlmodel.session.{exec|get} *prisma*.{find*|count|aggregate|groupby} "
    "typeorm*.{find*|count|getone|getmany*|getcount} mongoose*.{find*|count*|aggregate} "
    "sequelize*.{find*|count} *gorm*.{find|first|last|take|count|scan|pluck} pymongo*.find* "
    "org.springframework.data.*repository.{find*|exists*|count|get*} *jdbctemplate.query* "
    "*entitymanager.{find|createquery} *entityframeworkcore*.{tolist|first|single|find|count|any}*"
)
_WRITES = (
    "django.db.models.*.{save|create|update|delete|bulk_*|*_or_create|add|remove|set|clear} "
    "*sqlalchemy*.{add|add_all|delete|commit|merge|update|bulk_*} "
    "sqlmodel.session.{add|add_all|delete|commit|merge} "
    "*prisma*.{create*|update*|upsert|delete*|$executeraw*} "
    "typeorm*.{save|insert|update|upsert|delete|remove|softdelete|increment} "
    "mongoose*.{save|create|*update*|*delete*|insertmany} sequelize*.{save|create|update|destroy} "
    "*gorm*.{create|save|update*|delete|exec} pymongo*.{insert|update|delete|replace}* "
    "org.springframework.data.*repository.{save*|delete*} *jdbctemplate.{update|batchupdate} "
    "*entitymanager.{persist|merge|remove} *entityframeworkcore*.{savechanges|executeupdate|"
    "executedelete}* database/sql.*.{exec|execcontext} diesel.{insert_into|update|delete}*"
)
EFFECTS = (
    Effect(
        "send email",
        "send|deliver [out|user|someone] email|e-mail|mail|email_message,"
        "email|mail go out, email sending|user",
        "email, mail, smtp, email sending",
        "smtplib.*send* aiosmtplib*.send* django.core.mail.{send_*mail|mail_*|*.send*}"
        " django.contrib.auth.*.email_user flask_mail*.send* fastapi_mail*.send* emails.*send "
        "sendgrid*.send @sendgrid/mail*.send nodemailer*.sendmail resend*.send "
        "@nestjs-modules/mailer*.sendmail net/smtp.{sendmail|*.data} *gomail*send* "
        "org.springframework.mail.*.send *.mail.transport.send* system.net.mail.*.send* "
        "mailkit.*.send* lettre*.send",
    ),
    Effect(
        "make an HTTP request",
        "make|send|issue|perform|do outbound|outgoing|external|http [http|network] request|call,"
        "make network request|call, call external api|service",
        "http, http client|request, network",
        "requests.{*.|}{get|post|put|patch|delete|head|request|send} "
        "httpx.{client.|asyncclient.|}{get|post|put|patch|delete|head|request|send|stream} "
        "aiohttp.clientsession.{get|post|put|patch|delete|request} urllib.request.*{urlopen|.open} "
        "urllib3.*request http.client.*.request pycurl.curl.perform fetch window.fetch node-fetch "
        "node-fetch.default axios axios.{*.|}{default|get|post|put|patch|delete|request} got "
        "got.{get|post} undici.{fetch|request} http.{get|request} https.{get|request} "
        "node:http*.{get|request} @nestjs/axios*.{get|post|put|patch|delete|request} "
        "net/http.{client.|defaultclient.|}{do|get|post|postform|head} java.net.http.*.send* "
        "*resttemplate.{*for*|exchange|put|delete} *webclient.*.retrieve *restclient.*.retrieve "
        "okhttp3.*.{execute|enqueue} system.net.http.*{httpclient|extensions}.{get|post|put|patch|"
        "delete|send}*async reqwest*.{send|get} curl_easy_perform",
    ),
    Effect(
        "run a subprocess",
        "run|spawn|start|launch|execute subprocess|shell_command|external_command|child_process|"
        "external_process|external_program, spawn process, shell out",
        "subprocess, shell",
        "subprocess.{run|call|check_call|check_output|popen} os.{system|popen|exec*|spawn*} "
        "asyncio.create_subprocess_* *child_process.{exec|execfile|spawn|fork}{|sync} execa "
        "os/exec.command{|context} java.lang.processbuilder.start java.lang.runtime*.exec "
        "system.diagnostics.process.start std.process.command.new popen system execv*",
    ),
    Effect(
        "use the cache",
        "use|touch|access|hit cache, cache result|response, cached",
        "cache, caching",
        "django.core.cache.* django.views.decorators.cache.cache_page flask_caching.cache.* "
        "cachetools.* redis.* ioredis.* *go-redis* pymemcache.* cache-manager.* "
        "org.springframework.cache.* javax.cache.* microsoft.extensions.caching.*",
        has_decorators=True,
    ),
    Effect(
        "log",
        "log [message|anything|something], write|emit|do|perform log|log_message|log_entry|to_log",
        "logging, logger, log",
        "logging.{*.|}{debug|info|warn*|error|exception|critical|log} loguru.* structlog.* "
        "flask.*logger.* console.{log|info|warn|error|debug} winston*.{info|warn|error|debug|log} "
        "pino*.{info|warn|error|debug} @nestjs/common.logger.* log.{print|fatal|panic}* "
        "log/slog.{logger.|}{debug|info|warn|error|log}{|context} *logrus.* *zap.*logger.* "
        "*zerolog* org.slf4j.logger.* java.util.logging.logger.* org.apache.logging.*logger.* "
        "microsoft.extensions.logging.*.log* log.{info|warn|error|debug} tracing.{info|warn|error}",
    ),
    Effect(
        "use the database",
        f"use|touch|access|hit|query|reach|talk_to|interact_with {_DATABASE} [layer],"
        f"run|execute|make|issue [sql|{_DATABASE}] query",
        f"{_DATABASE} [query|layer|call], sql [query]",
        f"{_READS} {_WRITES} {_SQL} {_RAW_SQL} *sqlalchemy*.execute *gorm*.raw",
        access=("read", "write", "read_write"),
    ),
    Effect(
        "write to the database",
        f"write|save|persist [anything|data] to|in|into {_DATABASE}, modify|change|update|mutate"
        f" {_DATABASE}|data, perform|make|do {_DATABASE} write, save|persist|write anything",
        f"{_DATABASE} write",
        _WRITES,
        may=f"{_SQL} {_RAW_SQL} *sqlalchemy*.execute",
        access=("write", "read_write"),
    ),
    Effect(
        "read from the database",
        f"read|load|fetch [data] [from] {_DATABASE}",
        f"{_DATABASE} read",
        _READS,
        may=f"{_SQL} {_RAW_SQL} *sqlalchemy*.execute",
        access=("read", "read_write"),
    ),
    Effect(
        "run raw SQL",
        "run|execute|use|issue raw sql [query], run|execute sql",
        "raw sql",
        f"{_SQL} {_RAW_SQL} django.db.models.*.raw sqlalchemy*.text *gorm*.{{raw|exec}} "
        "*prisma*.$executeraw* typeorm*.query *jdbctemplate.* *.fromsql*",
    ),
    Effect(
        "open a database connection",
        f"open|create|establish|make {_DATABASE}|sql connection, connect to {_DATABASE},"
        f"open|create|establish connection to {_DATABASE}",
        f"{_DATABASE}|sql connection",
        "*sqlite*.connect psycopg*.connect asyncpg.{connect|create_pool} *mysql*.connect "
        "mysql*.create{connection|pool} mariadb.connect pyodbc.connect oracledb.connect "
        "*mysqldb.connect sqlalchemy*.{create_engine|connect} sqlmodel.create_engine "
        "pymongo.mongoclient mongoose.connect pg.{pool|client} database/sql.open *gorm*.open "
        "*pgx*.connect *sqlx.{open|connect} *sql.{drivermanager|datasource}.getconnection",
    ),
    Effect(
        "commit",
        "commit [anything|transaction|session|change] [to_database|to_db]",
        f"{_DATABASE} commit",
        "*sqlalchemy*.commit sqlmodel.*.commit django.db.transaction.commit *gorm*.commit "
        "database/sql.*.commit *pgx*.commit sqlite3.*.commit psycopg*.commit",
    ),
    Effect(
        "use a transaction",
        f"use|open|start|begin|run_in|run_inside [{_DATABASE}] transaction, transactional",
        f"[{_DATABASE}] transaction",
        "django.db.transaction.atomic *sqlalchemy*.begin *gorm*.{begin|transaction} "
        "database/sql.*.begin* *pgx*.begin* *.{|$}transaction *.transactional",
        has_decorators=True,
    ),
    Effect(
        "open a socket",
        "open|create socket [connection]",
        "socket",
        "socket.{socket|create_connection|create_server} asyncio.open_connection net.{dial|listen}*"
        " net.{connect|createconnection} java.net.{server|}socket std.net.tcp*.{connect|bind}",
    ),
    Effect(
        "read the environment",
        "read|use|access environment|env [variable|var]",
        "environment, environment|env variable",
        "os.{getenv|environ.get|lookupenv} java.lang.system.getenv getenv std.env.var "
        "system.environment.getenvironmentvariable",
    ),
    Effect(
        "use the file system",
        "use|touch|access filesystem|file_system|disk",
        "filesystem, file system",
        "open os.{open*|create|readfile|writefile|remove*|unlink|rename|mkdir*|makedirs|listdir|"
        "readdir} shutil.* pathlib.*.{open|read_*|write_*|unlink|mkdir} fs.* fs/promises.* "
        "node:fs* java.nio.file.files.* java.io.file*stream system.io.{file|directory}.* "
        "std.fs.* fopen",
    ),
    Effect(
        "hash",
        "hash [password], encode password, compute hash|digest",
        "[password] hashing",
        "hashlib.* *bcrypt*.{hash*|generatefrompassword} argon2*.hash passlib*.{hash|encrypt} "
        "pwdlib*.hash werkzeug.security.generate_password_hash *crypto.create{hash|hmac} "
        "django.contrib.auth.*.{make_password|set_password} crypto/{sha*|md5}.{new|sum*} "
        "*passwordencoder.encode java.security.messagedigest.digest",
    ),
    Effect(
        "check a password",
        "check|verify|compare password [hash]",
        "password check|verification|comparison",
        "*bcrypt*.{compare*|checkpw|check_password_hash|verify} argon2*.verify passlib*.verify* "
        "pwdlib*.verify* werkzeug.security.check_password_hash *passwordencoder.matches "
        "django.contrib.auth.*check_password microsoft.aspnetcore.identity.*.checkpassword*",
    ),
    Effect(
        "flash a message",
        "flash [message], show|add|set flash [message]",
        "flash message",
        "flask.flash django.contrib.messages.{add_message|success|error|info|warning} "
        "*redirectattributes.addflashattribute",
    ),
    Effect(
        "redirect",
        "redirect [user], return|issue redirect",
        "redirection",
        "django.shortcuts.redirect django.http.*redirect flask.redirect werkzeug*.redirect "
        "*.redirectresponse express*.redirect next/*.redirect net/http.redirect *gin*.redirect "
        "microsoft.aspnetcore.*.{local|}redirect*",
    ),
    Effect(
        "sign a JWT",
        "sign|issue|mint|generate|create|encode [new] jwt [token], sign|issue|mint [new] token",
        "jwt signing",
        "jsonwebtoken.sign *jwt*.{encode|sign|signasync|signedstring|compact|signwith} "
        "*jwtencoder.encode flask_jwt*.create_*_token",
    ),
    Effect(
        "verify a JWT",
        "verify|validate|decode|parse jwt [token], decode token",
        "jwt verification",
        "jsonwebtoken.{verify|decode} *jwt*.{decode|verify|verifyasync|parse|parsewithclaims|"
        "parseclaimsjws|parsesignedclaims}",
    ),
    Effect("charge a card", "charge card", "payment", "stripe* braintree* paypal* adyen*"),
    Effect("warn", "warn, emit|issue|raise warning", "warning", "warnings.warn*"),
)
DOINGS = Phrasebook({effect: effect.doings for effect in EFFECTS}, lemma)
EFFECT_NOUNS = Phrasebook({effect: effect.nouns for effect in EFFECTS}, lemma)


def effect_of(text: str) -> Effect | None:
    """The effect that the words name, as "send an email" and "email" do."""
    words = [word for word in text.lower().split() if word not in ("a", "an", "the")]
    return DOINGS.get(words) or EFFECT_NOUNS.get(words)
