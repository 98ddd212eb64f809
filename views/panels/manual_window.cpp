#include "panels/manual_window.h"

#include "base/text.h"
#include "widgets/controls.h"

#include <QAbstractTextDocumentLayout>
#include <QDialog>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>
#include <QVBoxLayout>

namespace benchlens {
namespace {

/// As GitHub makes them, since the manual's links are written for it.
QString anchorOfHeading(QString heading)
{
    static const QRegularExpression punctuation(R"([^\w\- ])");
    return heading.remove(punctuation).replace(u' ', u'-').toLower();
}

class ManualBrowser : public QTextBrowser
{
public:
    ManualBrowser()
    {
        setAccessibleName(Tr::tr("Manual"));
        setOpenExternalLinks(true);
        document()->setDocumentMargin(16);
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
            spaceOut();
            scrollToHeading(url.fragment());
        });
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        constexpr int widestPicture = 840;
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type == QTextDocument::HtmlResource) // a script or the licence, which is plain text
            return QString("<pre>" + QString::fromUtf8(resource.toByteArray()).toHtmlEscaped() + "</pre>");
        if (type != QTextDocument::ImageResource)
            return resource;
        return QImage::fromData(resource.toByteArray()).scaledToWidth(widestPicture, Qt::SmoothTransformation);
    }

private:
    /// Qt sets Markdown's headings and table cells with no room around them.
    void spaceOut()
    {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setCellPadding(4);
                format.setBorder(0);
                table->setFormat(format);
            }
        }
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
                format.setTopMargin(16);
                QTextCursor(block).setBlockFormat(format);
            } else if (format.nonBreakableLines()) {
                format.setNonBreakableLines(false);
                QTextCursor(block).setBlockFormat(format);
            }
        }
    }

    void scrollToHeading(const QString& anchor)
    {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 && anchorOfHeading(block.text()) == anchor)
                return verticalScrollBar()->setValue(
                    qRound(document()->documentLayout()->blockBoundingRect(block).top()));
        }
    }
};

} // namespace

void showManual(QWidget& parent, const QString& page)
{
    auto* window = parent.findChild<QDialog*>("manual");
    if (!window) {
        window = new QDialog(&parent);
        window->setObjectName("manual");
        window->setWindowTitle(Tr::tr("Manual"));
        auto* browser = new ManualBrowser;
        QToolButton* back = toolButton(Tr::tr("Back"), Tr::tr("The page before this one"));
        QToolButton* contents = toolButton(Tr::tr("Contents"), Tr::tr("The list of all pages"));
        back->setEnabled(false);
        QObject::connect(browser, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
        QObject::connect(back, &QToolButton::clicked, browser, &QTextBrowser::backward);
        QObject::connect(contents, &QToolButton::clicked, browser,
                         [browser] { browser->setSource(QUrl("qrc:/manual/README.md#manual")); });
        auto* layout = new QVBoxLayout(window);
        layout->addLayout(rowOf({back, contents, nullptr}));
        layout->addWidget(browser);
        window->resize(940, 660);
        browser->setFocus();
    }
    window->show();
    window->raise();
    window->findChild<QTextBrowser*>()->setSource(QUrl("qrc:/manual/docs/" + page));
}

} // namespace benchlens
