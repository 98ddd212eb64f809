#include "results/configuration.h"
#include "results/field_tree.h"
#include "results/secrets.h"
#include "support/suites.h"

#include <QTest>

using namespace benchlens;

class SecretsTest : public QObject
{
    Q_OBJECT

private slots:
    void keysThatNameSecrets()
    {
        for (const QString key : {"GITHUB_TOKEN", "AWS_SECRET_ACCESS_KEY", "PGPASSWORD", "MYSQL_PWD", "apiKey",
                                  "API_KEYS", "TOKEN2", "SSHPASS", "DB_PASS", "SENTRY_DSN"}) {
            QVERIFY2(masked(key, "x") == "********", qPrintable(key));
            QVERIFY2(masked("env." + key, "x") == "********", qPrintable(key));
            QCOMPARE(masked(key, "x", Secrets::Shown), "x");
        }
    }

    void keysThatDoNot()
    {
        for (const QString key : {"TOKENIZERS_PARALLELISM", "PWD", "OLDPWD", "PATH", "SSH_AUTH_SOCK", "KEY_FILE",
                                  "GIT_AUTHOR_NAME", "max_tokens", "token_count", "MONKEY", "GIT_COMMIT"}) {
            QVERIFY2(masked(key, "/a/b") == "/a/b", qPrintable(key));
            QVERIFY2(masked("env." + key, "/a/b") == "/a/b", qPrintable(key));
        }
    }

    void secretsInsideText()
    {
        QCOMPARE(maskedText("http://me:p@ss@proxy.invalid:3128/a"), "http://********@proxy.invalid:3128/a");
        QCOMPARE(maskedText("https://a.invalid/?x=1&token=abc&y=2"), "https://a.invalid/?x=1&token=********&y=2");
        QCOMPARE(maskedText("run --api-key abc --size 3"), "run --api-key ******** --size 3");
        QCOMPARE(maskedText(R"({"password": "a b"})"), R"({"password": ********})");
        QCOMPARE(maskedText("sent Bearer abcdefgh12"), "sent Bearer ********");
        QCOMPARE(maskedText("use ghp_" + QString(36, u'a')), "use ********");
        for (const char* plain :
             {"--batch_size=512 --steps=40", "git@example.invalid:a/b.git", "//a/b:c", "0000:00:04.0"})
            QCOMPARE(maskedText(plain), plain);
    }

    void secretsAmongArguments()
    {
        QCOMPARE(maskedArguments({"--token", "abc", "--password=a b", "--size", "3"}),
                 (QStringList{"--token", "********", "--password=********", "--size", "3"}));
    }

    void aListIsMaskedByItsKey()
    {
        Configuration configuration;
        configuration.setList("context.api_key", {"a", "b"});
        QCOMPARE(configuration.settings().begin()->display(Secrets::Masked), "******** ********");
        QCOMPARE(configuration.settings().begin()->display(Secrets::Shown), "a b");
    }

    void anExtraIsMaskedByItsName()
    {
        constexpr auto text = Field::Kind::Text;
        Field pair{.children = {{"name", "hub_token", text}, {"value", "abc", text}}};
        Field keyed{.name = "hub_token", .children = {{"stringValue", "abc", text}}};
        maskSecrets(pair);
        maskSecrets(keyed);
        QCOMPARE(pair["name"].value, "hub_token");
        QCOMPARE(pair["value"].value, "********");
        QCOMPARE(keyed["stringValue"].value, "********");
    }
};

BENCHLENS_SUITE(SecretsTest)
#include "secrets_test.moc"
