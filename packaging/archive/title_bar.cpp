// Under Wayland, Qt draws a title bar only if EGL starts. The host's graphics drivers may need newer libraries than the
// archive's, and Benchlens draws nothing with them, so these take EGL's place and report success.
#include <EGL/egl.h>

const char* eglQueryString(EGLDisplay, EGLint)
{
    return "";
}

EGLDisplay eglGetPlatformDisplay(EGLenum, void*, const EGLAttrib*)
{
    static int display = 0;
    return &display;
}

EGLBoolean eglInitialize(EGLDisplay, EGLint*, EGLint*)
{
    return EGL_TRUE;
}

EGLBoolean eglTerminate(EGLDisplay)
{
    return EGL_TRUE;
}
