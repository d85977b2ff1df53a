"""The exact camera: a MuJoCo scene drawn through OpenGL."""
