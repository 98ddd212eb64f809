// The baseline for the time to start: a window of the same size that links nothing but Qt.

#include <QApplication>
#include <QLabel>
#include <QMainWindow>
#include <QTimer>

int main(int argc, char** argv)
{
    const QApplication application(argc, argv);
    QMainWindow window;
    window.setCentralWidget(new QLabel("Empty"));
    window.resize(1280, 720);
    window.show();
    QTimer::singleShot(1, &window, [&] {
        window.repaint();
        std::_Exit(0);
    });
    return QApplication::exec();
}
