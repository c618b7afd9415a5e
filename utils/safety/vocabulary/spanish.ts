import type { Vocabulary } from './vocabulary';

export const spanish: Vocabulary = {
  delete: `eliminar*, elimina, borrar*, borra, quitar, suprimir, descartar, vaciar, destruir, archivar, desinstalar,
    a la papelera, anular, cancelar pedido, cancelar el, cancelar la, cancelar mi, cancelar reserva`,
  pay: `pagar, comprar, realizar pedido, realizar el pedido, confirmar pedido, tramitar pedido, finalizar compra,
    confirmar compra, confirmar pago, realizar pago, transferir, donar, reservar, retirar, reembolsar, pujar,
    renovar`,
  send: 'enviar, reenviar, mandar, invitar, denunciar, suscribirse',
  publish: 'publicar, compartir, subir, aprobar, rechazar, desplegar',
  account: `cerrar sesión, cerrar cuenta, cerrar mi cuenta, darse de baja, darme de baja, dar de baja, desactivar,
    cambiar contraseña, restablecer contraseña, revocar, autorizar, conceder, bloquear, desvincular,
    cancelar suscripción`,
  submit: 'guardar, actualizar, ejecutar, confirmar',
  affirm: 'sí, aceptar, confirmar, continuar, de acuerdo, vale',
  dismiss: 'cancelar, cerrar, no, volver, atrás, ahora no, más tarde',
  defuse: 'no eliminar, no borrar, no enviar, conservar, mantener, cómo, ayuda, acerca, ver',
  browse: 'buscar, búsqueda, filtr*, ordenar, vista previa, selección, cargar más',
  warning: 'está seguro, estás seguro, seguro que, no se puede deshacer, permanentemente, se eliminará*',
  sensitive: 'cuenta, contraseña, permiso*, administrador, usuario*, suscripción, pedido*, pago*',
};
